#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrase.h"
#include "core/formats/annotations/format_parts.h"
#include "core/formats/annotations/praat_values.h"
#include "core/formats/annotations/textgrid.h"

namespace isogloss::textgrid {
namespace {

/// Praat may write a version after the name.
std::string read_class(Values& values) {
  const std::string name = values.class_name();
  return name.substr(0, name.find(' '));
}

std::optional<TierKind> kind_of_class(const std::string& name) {
  if (name == "IntervalTier") return TierKind::Intervals;
  return name == "TextTier" || name == "MarkTier" ? std::optional(TierKind::Points) : std::nullopt;
}

/// Praat lets these be undefined.
std::optional<TimeSpan> read_domain(Values& values) {
  const auto start = plausible_time(values.number());
  const auto end = plausible_time(values.number());
  return start && end && *start < *end ? std::optional(TimeSpan{*start, *end}) : std::nullopt;
}

Tier read_heading(Values& values, std::optional<TimeSpan> grid) {
  const std::string name = read_class(values);
  const auto kind = kind_of_class(name);
  if (!kind) throw values.fault(phrase("“{}” is neither IntervalTier nor TextTier.", name));
  Tier tier{.name = values.text(), .kind = *kind};
  if (const auto own = read_domain(values); own && grid) {
    tier.source_details = fmt::format("TextGrid {} {} {} {}", grid->start.count(), grid->end.count(),
                                      own->start.count(), own->end.count());
  }
  return tier;
}

void read_item(Values& values, Tier& tier) {
  const auto read_time = [&] {
    if (const auto time = plausible_time(values.number())) return *time;
    throw values.fault(phrase("this is not a time in seconds."));
  };
  const Ticks start = read_time();
  const Ticks end = tier.kind == TierKind::Points ? start : read_time();
  if (end < start) throw values.fault(phrase("an interval ends before it starts."));
  tier.annotations.push_back({.span = {start, end}, .text = values.text()});
}

void read_items(Values& values, Tier& tier) {
  for (std::size_t left = values.count(); left > 0; --left) read_item(values, tier);
}

std::vector<Tier> read_object(Values& values, const Exchange& exchange) {
  const std::string name = read_class(values);
  std::vector<Tier> tiers;
  if (const auto kind = kind_of_class(name)) {
    read_domain(values);
    read_items(values, tiers.emplace_back(Tier{.name = exchange.tier_name, .kind = *kind}));
    return tiers;
  }
  if (name != "TextGrid") throw NotAnnotations(phrase("it holds Praat's “{}”, not a TextGrid.", name));
  const auto grid = read_domain(values);
  for (std::size_t left = values.exists() ? values.count() : 0; left > 0; --left)
    read_items(values, tiers.emplace_back(read_heading(values, grid)));
  return tiers;
}

std::vector<Tier> read_chronological(Values& values) {
  const auto grid = read_domain(values);
  std::vector<Tier> tiers;
  for (std::size_t left = values.count(); left > 0; --left) tiers.push_back(read_heading(values, grid));
  while (!values.at_end()) {
    const std::size_t place = values.count();
    if (place < 1 || place > tiers.size()) throw values.fault(phrase("there is no tier {}.", place));
    read_item(values, tiers[place - 1]);
  }
  return tiers;
}

/// An empty interval is only a gap, unless it has a boundary with another empty one.
void drop_plain_gaps(std::vector<Annotation>& items) {
  std::erase_if(items, [](const Annotation& item) { return item.text.empty() && item.span.empty(); });
  std::ranges::stable_sort(items, starts_before);
  std::vector<Annotation> kept;
  bool follows_empty = false;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const bool is_empty = items[index].text.empty();
    const bool precedes_empty = index + 1 < items.size() && items[index + 1].text.empty();
    if (!is_empty || follows_empty || precedes_empty) kept.push_back(std::move(items[index]));
    follows_empty = is_empty;
  }
  items = std::move(kept);
}

}  // namespace

std::vector<Tier> read(std::string_view bytes, Exchange& exchange) {
  constexpr std::string_view kBinaryMark = "ooBinaryFile";
  constexpr std::string_view kChronologicalMark = "Praat chronological TextGrid text file";
  const std::string head = file_head(bytes);
  const std::string mark = head.substr(0, std::min<std::size_t>(head.find_first_of("0123456789"), 60));
  const bool is_binary = bytes.starts_with(kBinaryMark);
  const bool is_chronological = mark.find(kChronologicalMark) != std::string::npos;
  if (!is_binary && !is_chronological && mark.find("ooTextFile") == std::string::npos)
    throw NotAnnotations(phrase("line 1 should be File type = \"ooTextFile\"."));

  const auto values = is_binary ? binary_values(bytes, kBinaryMark.size()) : text_values(bytes, exchange);
  if (!is_binary) values->text();
  std::vector<Tier> tiers = is_chronological ? read_chronological(*values) : read_object(*values, exchange);
  if (!values->at_end()) {
    exchange.warnings.insert(values
                                 ->fault(phrase("what follows was passed over, as in Praat, because the file's own "
                                                "counts of tiers and intervals end here."))
                                 .what());
  }
  for (Tier& tier : tiers) {
    if (tier.kind == TierKind::Intervals) drop_plain_gaps(tier.annotations);
  }
  return tiers;
}

}  // namespace isogloss::textgrid
