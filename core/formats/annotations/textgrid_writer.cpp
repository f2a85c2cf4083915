#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/base/phrase.h"
#include "core/formats/annotations/format_parts.h"
#include "core/formats/annotations/textgrid.h"

namespace isogloss::textgrid {
namespace {

struct Domains {
  TimeSpan grid;
  TimeSpan tier;
};

std::optional<Domains> source_domains(const Tier& tier) {
  std::istringstream words(tier.source_details);
  std::string mark;
  const auto next = [&] {
    Ticks::rep ticks = 0;
    words >> ticks;
    return Ticks(ticks);
  };
  words >> mark;
  const Domains domains{{next(), next()}, {next(), next()}};
  return mark == "TextGrid" && words ? std::optional(domains) : std::nullopt;
}

TimeSpan joined(TimeSpan first, TimeSpan second) {
  return {std::min(first.start, second.start), std::max(first.end, second.end)};
}

TimeSpan covering(TimeSpan domain, const Tier& tier) {
  for (const Annotation& item : tier.annotations) domain = joined(domain, item.span);
  return domain;
}

/// Tiers from a TextGrid keep its domain, and others have the recording's.
TimeSpan grid_domain(std::span<const Tier> tiers, Ticks duration) {
  const TimeSpan recording{{}, std::max(duration, Ticks(1))};
  std::optional<TimeSpan> grid;
  for (const Tier& tier : tiers) {
    const auto source = source_domains(tier);
    const TimeSpan own = covering(source ? source->grid : recording, tier);
    grid = joined(grid.value_or(own), own);
  }
  return grid.value_or(recording);
}

/// Praat keeps only one of the intervals or points that start at one time, so each of those needs a tier.
std::vector<Tier> as_praat_holds_them(std::span<const Tier> tiers, Exchange& exchange) {
  std::vector<Tier> held;
  const auto add = [&](Tier tier) {
    std::ranges::move(without_overlaps(std::move(tier), exchange), std::back_inserter(held));
  };
  for (Tier tier : tiers) {
    Tier points{.name = tier.name + " (points)", .kind = TierKind::Points};
    const auto is_point = [](const Annotation& item) { return item.span.empty(); };
    if (tier.kind == TierKind::Intervals) {
      std::ranges::copy_if(tier.annotations, std::back_inserter(points.annotations), is_point);
      std::erase_if(tier.annotations, is_point);
    }
    add(std::move(tier));
    if (points.annotations.empty()) continue;
    exchange.warnings.insert(phrase("Annotations of no length moved to the extra tier “{}”.", points.name));
    add(std::move(points));
  }
  if (held.empty()) held.emplace_back();  // Praat cannot show a TextGrid without tiers.
  return held;
}

std::vector<Annotation> with_gaps_filled(std::vector<Annotation> items, TimeSpan domain) {
  std::vector<Annotation> filled;
  Ticks reached = domain.start;
  for (Annotation& item : items) {
    if (item.span.start > reached) filled.push_back({.span = {reached, item.span.start}});
    reached = item.span.end;
    filled.push_back(std::move(item));
  }
  if (reached < domain.end) filled.push_back({.span = {reached, domain.end}});
  return filled;
}

class GridWriter {
 public:
  GridWriter(bool is_long, Exchange& exchange) : is_long_(is_long), exchange_(&exchange) {}

  std::string write(std::span<const Tier> tiers) {
    const TimeSpan grid = grid_domain(tiers, exchange_->duration);
    std::vector<Tier> held = as_praat_holds_them(tiers, *exchange_);
    put_span(0, grid);
    put(0, "tiers? ", "<exists>");
    put(0, "size = ", std::to_string(held.size()));
    put_heading(0, "item []: ");
    for (std::size_t index = 0; index < held.size(); ++index) {
      put_heading(1, fmt::format("item [{}]:", index + 1));
      const auto source = source_domains(held[index]);
      const TimeSpan domain = source && source->tier != source->grid ? covering(source->tier, held[index]) : grid;
      put_tier(std::move(held[index]), domain);
    }
    return std::move(lines_);
  }

 private:
  void put_tier(Tier tier, TimeSpan domain) {
    const bool has_points = tier.kind == TierKind::Points;
    const auto items = has_points ? std::move(tier.annotations) : with_gaps_filled(std::move(tier.annotations), domain);
    const std::string noun = has_points ? "points" : "intervals";
    put_text(2, "class = ", has_points ? "TextTier" : "IntervalTier");
    put_text(2, "name = ", tier.name);
    put_span(2, domain);
    put(2, noun + ": size = ", std::to_string(items.size()));
    for (std::size_t index = 0; index < items.size(); ++index) {
      put_heading(2, fmt::format("{} [{}]:", noun, index + 1));
      has_points ? put_time(3, "number = ", items[index].span.start) : put_span(3, items[index].span);
      put_text(3, has_points ? "mark = " : "text = ", items[index].text);
    }
  }

  void put_heading(std::size_t depth, std::string_view heading) {
    if (is_long_) lines_.append(4 * depth, ' ').append(heading) += '\n';
  }
  void put(std::size_t depth, std::string_view key, std::string_view value) {
    if (is_long_) lines_.append(4 * depth, ' ').append(key);
    lines_.append(value).append(is_long_ ? " \n" : "\n");
  }
  void put_time(std::size_t depth, std::string_view key, Ticks time) {
    put(depth, key, fmt::format("{}", plain_seconds(time)));
  }
  void put_span(std::size_t depth, TimeSpan span) {
    put_time(depth, "xmin = ", span.start);
    put_time(depth, "xmax = ", span.end);
  }
  void put_text(std::size_t depth, std::string_view key, std::string_view text) {
    if (text.find('\r') != std::string_view::npos)
      exchange_->warnings.insert(phrase("Praat reads carriage returns within texts as line feeds."));
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    put(depth, key, quoted + '"');
  }

  bool is_long_;
  Exchange* exchange_;
  std::string lines_ = "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n";
};

}  // namespace

std::string write_long(std::span<const Tier> tiers, Exchange& exchange) {
  return GridWriter(true, exchange).write(tiers);
}
std::string write_short(std::span<const Tier> tiers, Exchange& exchange) {
  return GridWriter(false, exchange).write(tiers);
}

}  // namespace isogloss::textgrid
