#include "core/jobs/similar_labels.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/text.h"

namespace isogloss {
namespace {

struct Spelling {
  std::string text;
  std::size_t count = 0;
  /// Without case or spacing, one number a letter.
  std::u32string letters;
};

bool is_numeral(char32_t letter) { return letter >= '0' && letter <= '9'; }

std::u32string bare_letters(const std::string& text) {
  std::u32string letters;
  for (const char byte : fold_case(text)) {
    const auto value = static_cast<unsigned char>(byte);
    const bool continues = (value & 0xC0) == 0x80 && !letters.empty();
    continues ? void(letters.back() = letters.back() << 8 | value) : letters.push_back(value);
  }
  // "1-2" is not "12".
  if (std::ranges::none_of(letters, is_numeral))
    std::erase_if(letters, [](char32_t letter) {
      return letter == ' ' || letter == '_' || letter == '-' || letter == '\n' || letter == '\t';
    });
  return letters;
}

/// One letter is wrong, missing or extra, or two have changed places. Short words, numbers and first letters differ
/// so on purpose: Iran and Iraq, take 1 and take 2, Gambia and Zambia.
bool is_slip(std::u32string_view one, std::u32string_view other) {
  const std::size_t length = std::max(one.size(), other.size());
  if (length < 4 || length > 1 + std::min(one.size(), other.size()) || one.front() != other.front()) return false;
  const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  one.remove_prefix(same_start);
  other.remove_prefix(same_start);
  for (; !one.empty() && !other.empty() && one.back() == other.back(); other.remove_suffix(1)) one.remove_suffix(1);
  if (std::ranges::any_of(one, is_numeral) || std::ranges::any_of(other, is_numeral)) return false;
  if (one.size() == 2 && other.size() == 2) return one[0] == other[1] && one[1] == other[0];
  return one.size() <= 1 && other.size() <= 1 && length >= 5;
}

/// Commonest first.
std::vector<Spelling> spellings_in(const Corpus& corpus, FieldId field) {
  std::unordered_map<std::string_view, std::size_t> counts;
  for (const Recording& recording : corpus.recordings) ++counts[recording.value(field)];
  counts.erase("");
  // A field of sentences or serial numbers has no classes to merge.
  constexpr std::size_t kMostSpellings = 5000;
  if (counts.size() > kMostSpellings) return {};
  std::vector<Spelling> spellings;
  spellings.reserve(counts.size());
  for (const auto& [text, count] : counts)
    spellings.push_back({std::string(text), count, bare_letters(std::string(text))});
  std::ranges::sort(spellings, [](const Spelling& left, const Spelling& right) {
    return std::tie(right.count, right.text) < std::tie(left.count, left.text);
  });
  return spellings;
}

}  // namespace

std::vector<SimilarLabel> find_similar_labels(const Corpus& corpus) {
  std::vector<SimilarLabel> similar;
  for (const Field& field : corpus.fields) {
    const std::vector<Spelling> spellings = spellings_in(corpus, field.id);
    std::unordered_map<std::u32string, const Spelling*> usual;
    std::vector<const Spelling*> sound;
    for (const Spelling& spelling : spellings) {
      if (spelling.letters.empty()) continue;
      const Spelling*& meant = usual[spelling.letters];
      for (auto common = sound.begin();
           meant == nullptr && common != sound.end() && (*common)->count >= 3 * spelling.count; ++common) {
        if (field.id != corpus.speaker_field && is_slip(spelling.letters, (*common)->letters)) meant = *common;
      }
      if (meant == nullptr) {
        meant = sound.emplace_back(&spelling);
      } else {
        similar.push_back({field, spelling.text, meant->text, spelling.count, meant->count});
      }
    }
  }
  return similar;
}

std::vector<LabelEdit> merge_labels(const Corpus& corpus, std::span<const SimilarLabel> merges) {
  std::map<FieldId, std::map<std::string, std::string>> renamings;
  for (const SimilarLabel& merge : merges) renamings[merge.field.id][merge.from] = merge.to;
  const Signature signature = Signature::now();
  std::vector<LabelEdit> edits;
  for (const auto& [field, names] : renamings) {
    for (const Recording& recording : corpus.recordings) {
      const auto renaming = names.find(recording.value(field));
      auto label = renaming != names.end() ? recording.label(field) : std::nullopt;
      if (!label) continue;
      // A renamed table label counts as a person's, or importing the table again would undo the renaming.
      if (label->source == LabelSource::Table || label->source == LabelSource::Person)
        label = Label{.signature = signature};
      label->value = renaming->second;
      edits.push_back({recording.id, field, label});
    }
  }
  return edits;
}

ClassNames ClassNames::load(const Project& project, std::span<const SimilarLabel> merges) {
  ClassNames names;
  FieldRegions all_regions = load_regions(project);
  for (const SimilarLabel& merge : merges) {
    const FieldId field = merge.field.id;
    names.vocabularies[field] = load_vocabulary(project, VocabularyKey::of_field(field));
    if (std::ranges::count(all_regions[field], merge.from, &MapRegion::name) > 0)
      names.regions[field] = all_regions[field];
  }
  return names;
}

ClassNames ClassNames::renamed(std::span<const SimilarLabel> merges) const {
  ClassNames names = *this;
  for (const SimilarLabel& merge : merges) {
    Vocabulary& vocabulary = names.vocabularies[merge.field.id];
    const auto term = std::ranges::find(vocabulary.terms, merge.from, &Term::text);
    if (term != vocabulary.terms.end() && vocabulary.find(merge.to) == nullptr) term->text = merge.to;
    std::erase_if(vocabulary.terms, [&](const Term& other) { return other.text == merge.from; });
    if (!names.regions.contains(merge.field.id)) continue;
    std::vector<MapRegion>& of_field = names.regions[merge.field.id];
    const bool is_merger = std::ranges::count(of_field, merge.to, &MapRegion::name) > 0;
    for (MapRegion& region : of_field) {
      if (region.name == merge.from) region.name = merge.to;
    }
    if (is_merger) of_field = mend_regions(of_field);
  }
  return names;
}

void ClassNames::save(Project& project) const {
  project.write([&](SQLite::Database&) {
    for (const auto& [field, vocabulary] : vocabularies)
      save_vocabulary(project, VocabularyKey::of_field(field), vocabulary);
    for (const auto& [field, of_field] : regions) save_regions(project, field, of_field);
  });
}

}  // namespace isogloss
