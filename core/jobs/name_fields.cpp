#include "core/jobs/name_fields.h"

#include <algorithm>
#include <map>
#include <optional>

#include "core/audio/decoder.h"
#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

class NamePattern {
 public:
  explicit NamePattern(const std::string& pattern) {
    const std::string text = tidy_text(has_audio_extension(pattern) ? pattern.substr(0, pattern.rfind('.')) : pattern);
    const auto gaps = std::ranges::count(text, '{') + std::ranges::count(text, '*');
    if (gaps > 12 || text.size() > 1000)
      throw Error(phrase("A pattern can have twelve fields and stars, and 1000 letters."));
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char letter = text[at];
      if (letter == '{') at = read_field(text, at);
      // Nothing but a change from letters to digits can part two fields that touch, as in "english12".
      const bool follows_field = !parts_.empty() && parts_.back().letter == '{';
      parts_.push_back({letter, letter == '#' || (letter == '{' && follows_field)});
    }
    if (fields_.empty())
      throw Error(phrase("The pattern needs a field in braces, such as {{speaker}}_* or {{region}}/*."));
    depth_ = 1 + std::ranges::count(text, '/');
  }

  const std::vector<std::string>& fields() const { return fields_; }

  /// Empty if the path does not fit.
  std::vector<std::string> values(const Recording& recording) const {
    const std::string& path = recording.path.native();
    if (path.empty()) return {};
    std::size_t start = path.size();
    for (auto part = depth_; part > 0 && start > 0; --part) start = path.rfind('/', start - 1);
    const std::size_t end = path.size() - recording.path.extension().native().size();
    const std::string ending = tidy_text(path.substr(start + 1, end - start - 1));
    const Fits fits = find_fits(ending);
    if (!fits[0][0]) return {};
    std::vector<std::string> values;
    for (std::size_t part = 0, at = 0; part < parts_.size(); ++part) {
      const std::size_t next = *end_of(part, ending, at, fits);
      if (parts_[part].letter == '{') values.push_back(tidy_text(ending.substr(at, next - at)));
      at = next;
    }
    return values;
  }

 private:
  struct Part {
    /// '{' for a field, '*' for anything, '#' for a number; any other stands for itself.
    char letter = 0;
    bool is_number = false;
  };
  /// Whether the parts from the first index on fit the text from the second on. A regular expression would try the
  /// same places over and over, and take minutes on a name with many separators.
  using Fits = std::vector<std::vector<bool>>;

  Fits find_fits(std::string_view text) const {
    Fits fits(parts_.size() + 1, std::vector<bool>(text.size() + 1));
    fits.back().back() = true;
    for (std::size_t part = parts_.size(); part-- > 0;) {
      for (std::size_t at = 0; at <= text.size(); ++at) fits[part][at] = end_of(part, text, at, fits).has_value();
    }
    return fits;
  }

  /// Where a part that starts `at` must end for the rest to fit. A number takes all it can, and the others as little.
  std::optional<std::size_t> end_of(std::size_t part, std::string_view text, std::size_t at, const Fits& fits) const {
    const auto [letter, is_number] = parts_[part];
    const std::vector<bool>& rest = fits[part + 1];
    if (!is_number && letter != '{' && letter != '*') {
      const auto lower = [](char byte) -> int { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; };
      return at < text.size() && lower(text[at]) == lower(letter) && rest[at + 1] ? std::optional(at + 1)
                                                                                  : std::nullopt;
    }
    const std::size_t last =
        std::min(text.size(), is_number ? text.find_first_not_of("0123456789", at) : text.find('/', at));
    std::optional<std::size_t> found;
    for (std::size_t end = letter == '*' ? at : at + 1; end <= last && (is_number || !found); ++end) {
      if (rest[end]) found = end;
    }
    return found;
  }

  /// Returns the place of the closing brace.
  std::size_t read_field(const std::string& text, std::size_t opening) {
    const std::size_t closing = text.find('}', opening);
    if (closing == std::string::npos) throw Error(phrase("The pattern has a {{ without its }}."));
    const std::string name = tidy_text(text.substr(opening + 1, closing - opening - 1));
    if (name.empty() || std::ranges::find(fields_, fold_case(name), fold_case) != fields_.end())
      throw Error(phrase("Each pair of braces in the pattern needs a name of its own."));
    fields_.push_back(name);
    return closing;
  }

  std::vector<std::string> fields_;
  std::ptrdiff_t depth_ = 1;
  std::vector<Part> parts_;
};

/// The recordings of each would-be speaker. Empty unless most fit the pattern and share their speaker with another.
std::map<std::string, std::vector<std::string>> repeated_speakers(std::span<const Recording> sample,
                                                                  const std::string& pattern) {
  const NamePattern reader(pattern);
  std::map<std::string, std::vector<std::string>> speakers;
  for (const Recording& recording : sample) {
    if (const auto values = reader.values(recording); !values.empty()) speakers[values[0]].push_back(recording.name);
  }
  std::erase_if(speakers, [](const auto& speaker) { return speaker.second.size() < 2; });
  std::size_t repeated = 0;
  for (const auto& [speaker, names] : speakers) repeated += names.size();
  if (speakers.size() < 3 || 4 * repeated < sample.size()) speakers.clear();
  return speakers;
}

}  // namespace

void NameTable::add(const Recording& recording, std::vector<std::string> values) {
  values.insert(values.begin(), recording.name);
  table.rows.push_back({table.rows.size() + 1, std::move(values)});
  recordings.push_back(&recording);
}

NameTable read_names(const Corpus& corpus, const std::string& pattern) {
  const NamePattern reader(pattern);
  NameTable names{.table = {.columns = reader.fields()}};
  names.table.columns.emplace(names.table.columns.begin(), kNameHeading);
  for (const Recording& recording : corpus.recordings) {
    if (auto values = reader.values(recording); !values.empty()) names.add(recording, std::move(values));
  }
  return names;
}

std::optional<SpeakerGuess> guess_speakers(const Corpus& corpus) {
  if (corpus.speaker_field) return std::nullopt;
  constexpr std::size_t kSampleSize = 3000;
  std::vector<Recording> sample;
  for (const Recording& recording : corpus.recordings) {
    if (recording.has_audio() && sample.size() < kSampleSize)
      sample.push_back({.name = recording.name, .path = recording.path});
  }
  // Larger groups are safer, but a handful of them are more likely classes than speakers.
  const auto merit = [](std::size_t speakers) { return speakers < 10 ? speakers : 2 * kSampleSize - speakers; };
  std::optional<SpeakerGuess> guess;
  std::size_t best = 0;
  for (const char* pattern :
       {"{speaker}/*", "{speaker}/*/*", "{speaker}_*", "{speaker}-*", "{speaker} *", "{speaker}.*", "{speaker}_#",
        "{speaker}-#", "{speaker} #", "{speaker}_take#", "{speaker} (#)"}) {
    const auto speakers = repeated_speakers(sample, pattern);
    if (merit(speakers.size()) <= best) continue;
    best = merit(speakers.size());
    const auto& [speaker, names] = *speakers.begin();
    guess = {pattern, phrase("The {} suggest that speakers repeat: {} may all be “{}”.",
                             std::string_view(pattern).ends_with("/*") ? "folders" : "file names",
                             list_in_words(names, 3), speaker)};
  }
  return guess;
}

}  // namespace isogloss
