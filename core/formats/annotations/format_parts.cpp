#include "core/formats/annotations/format_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

constexpr Ticks kRoundingSlip = std::chrono::ceil<Ticks>(std::chrono::microseconds(1)) + Ticks(1);

void join_near_boundaries(Annotation& earlier, Annotation& later) {
  const Ticks slip = later.span.start - earlier.span.end;
  const bool has_room = std::min(earlier.span.length(), later.span.length()) > 2 * kRoundingSlip;
  if (has_room && std::chrono::abs(slip) <= kRoundingSlip) later.span.start = earlier.span.end += slip / 2;
}

}  // namespace

std::optional<Ticks> plausible_time(std::optional<double> seconds) {
  return seconds && std::abs(*seconds) < 1e7 ? std::optional(from_seconds(*seconds)) : std::nullopt;
}

double plain_seconds(Ticks time) {
  const double rounded = std::round(to_seconds(time) * 1e6) / 1e6;
  return from_seconds(rounded) == time ? rounded : to_seconds(time);
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  char previous = 0;
  for (const char letter : text) {
    if (letter != '\n' || previous != '\r') result += letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  return result;
}

std::string file_head(std::string_view bytes) {
  std::string head(bytes.substr(0, 4096));
  std::erase_if(head, [](unsigned char byte) { return byte == 0 || byte > 127; });
  return head.erase(0, head.find_first_not_of(" \t\r\n"));
}

TierKind kind_of(std::span<const Annotation> annotations) {
  const auto is_point = [](const Annotation& item) { return item.span.empty(); };
  return !annotations.empty() && std::ranges::all_of(annotations, is_point) ? TierKind::Points : TierKind::Intervals;
}

void sort_and_sign(Tier& tier, const Path& file) {
  const Signature signature = Signature::now(tidy_text(file.filename().string()));
  std::ranges::stable_sort(tier.annotations, starts_before);
  for (Annotation& item : tier.annotations) {
    if (item.signature.author.empty()) item.signature.author = signature.author;
    if (item.signature.time == std::chrono::sys_seconds{}) item.signature.time = signature.time;
  }
}

std::vector<Tier> without_overlaps(Tier tier, Exchange& exchange) {
  std::vector<Annotation> items = std::exchange(tier.annotations, {});
  std::vector<Tier> lanes{tier};
  // When each of the extra lanes is free again, soonest first.
  using Vacancy = std::pair<Ticks, std::size_t>;
  std::priority_queue<Vacancy, std::vector<Vacancy>, std::greater<>> vacancies;
  for (Annotation& item : items) {
    std::vector<Annotation>& main = lanes[0].annotations;
    if (!main.empty()) join_near_boundaries(main.back(), item);
    // A point takes up its own instant.
    const auto free_from = [](const Annotation& last) { return std::max(last.span.end, last.span.start + Ticks(1)); };
    std::size_t lane = 0;
    if (!main.empty() && item.span.start < free_from(main.back())) {
      lane = lanes.size();
      if (!vacancies.empty() && vacancies.top().first <= item.span.start) {
        lane = vacancies.top().second;
        vacancies.pop();
      } else {
        lanes.push_back({.name = fmt::format("{} (overlap {})", tier.name, lane), .kind = tier.kind});
      }
      vacancies.emplace(free_from(item), lane);
    }
    lanes[lane].annotations.push_back(std::move(item));
  }
  if (lanes.size() > 1) {
    exchange.warnings.insert(phrase("Annotations overlap in the tier “{}”, so some moved to the extra tier “{}”{}.",
                                    tier.name, lanes[1].name, lanes.size() > 2 ? " and those after it" : ""));
  }
  return lanes;
}

}  // namespace isogloss
