#include "core/jobs/alignment.h"

#include <cmath>
#include <map>

#include "core/audio/synthesiser.h"
#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/features/extract.h"
#include "core/jobs/pretrained_weights.h"
#include "core/jobs/readings.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

/// The work grows with the words times the recording's length.
constexpr std::size_t kMostPassageWords = 5000;
constexpr std::uintmax_t kLargestPassageBytes = 1'000'000;

/// In any speech a few words can be found that fit, so the fewer were found, the better they must fit.
bool seems_other_text(const AlignedText& text) {
  const auto all = static_cast<float>(std::max<std::size_t>(text.words.size() + text.skipped.size(), 1));
  return text.likeness < std::lerp(0.25F, 0.36F, static_cast<float>(text.skipped.size()) / all);
}

std::vector<WrittenWord> words_to_align(const std::string& text) {
  std::vector<WrittenWord> words = split_words(text);
  if (words.size() > kMostPassageWords) {
    throw Error(phrase("it has {} words, and at most {} can be aligned. Divide the text and its recordings.",
                       words.size(), kMostPassageWords));
  }
  return words;
}

/// One text at one bandwidth. It is spoken and encoded by the first recording that needs it.
struct SharedAligner {
  std::vector<WrittenWord> words;
  int rate = 0;
  std::mutex mutex;
  std::optional<TextAligner> aligner;
};

struct AlignTask {
  std::size_t reading = 0;
  std::shared_ptr<SharedAligner> text;
};

/// Those with one text come together, so that few aligners are alive at once.
std::vector<AlignTask> plan_alignment(const Corpus& corpus, const Readings& readings, const AlignRequest& request,
                                      const Monitor& monitor) {
  const Field* field = request.text_field.empty() ? nullptr : &corpus.field(request.text_field);
  std::map<std::pair<std::string_view, int>, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < readings.recordings.size(); ++index) {
    const Recording& recording = *readings.recordings[index];
    const int rate = choose_front_end(FeatureKind::EncoderStatistics, recording.audio.bandwidth_hz).rate;
    groups[{field != nullptr ? recording.value(field->id) : request.passage, rate}].push_back(index);
  }
  std::vector<AlignTask> tasks;
  std::vector<std::string> textless;
  for (const auto& [key, members] : groups) {
    const auto shared = std::make_shared<SharedAligner>();
    shared->rate = key.second;
    const std::string whose =
        field != nullptr ? phrase("the text of {}", readings.recordings[members[0]]->name) : phrase("the passage");
    shared->words = with_context(phrase("Cannot align {}", whose),
                                 [&text = key.first] { return words_to_align(std::string(text)); });
    for (const std::size_t index : members)
      shared->words.empty() ? textless.push_back(readings.recordings[index]->name) : tasks.push_back({index, shared});
  }
  if (tasks.empty() && field != nullptr) throw Error(phrase("No recording has a text in the field “{}”.", field->name));
  if (tasks.empty())
    throw Error(phrase("The passage is empty. Give the text that was read, or a field that holds it."));
  if (!textless.empty())
    monitor.warn(phrase("Left out {} (no text): {}.", count_of(textless.size(), "recording"), list_in_words(textless)));
  return tasks;
}

std::string known_language(const std::string& language) {
  std::string code = fold_case(language);
  const std::vector<Language> known = spoken_languages();
  if (std::ranges::count(known, code, &Language::code) > 0) return code;
  std::vector<std::string> codes(known.size());
  std::ranges::transform(known, codes.begin(), &Language::code);
  throw Error(phrase("There is no language “{}”. There are {}.", language, list_in_words(codes, codes.size())));
}

std::vector<AlignedRecording> align_readings(const Readings& readings, std::vector<AlignTask> tasks,
                                             const std::string& language, const Encoder& encoder,
                                             const Monitor& monitor) {
  std::vector<AlignedRecording> aligned(readings.recordings.size());
  for_each_readable(tasks.size(), monitor, phrase("Aligning the text"), [&](std::size_t turn) {
    const auto [index, text] = std::move(tasks[turn]);
    {
      const std::scoped_lock lock(text->mutex);
      if (!text->aligner) text->aligner.emplace(text->words, language, text->rate, encoder, monitor.stop);
    }
    AlignedText found = text->aligner->align(readings.excerpts[index].source, monitor.stop);
    aligned[index] = {readings.recordings[index]->id, readings.recordings[index]->name, std::move(found)};
  });
  std::erase_if(aligned, [](const AlignedRecording& item) { return item.name.empty(); });
  return aligned;
}

Tier tier_of_texts(RecordingId recording, const std::string& name, TierKind kind, std::span<const TimedText> texts) {
  Tier tier{.recording = recording, .name = name, .kind = kind};
  tier.annotations.reserve(texts.size());
  for (const auto& [text, span] : texts) {
    // Words that were skipped together share a point, as a tier cannot have two at one time.
    if (!tier.annotations.empty() && tier.annotations.back().span == span) {
      tier.annotations.back().text += " " + text;
    } else {
      tier.annotations.push_back({.span = span, .text = text});
    }
  }
  return tier;
}

}  // namespace

std::vector<std::string> AlignedRecording::skipped_words() const {
  std::vector<std::string> words(text.skipped.size());
  std::ranges::transform(text.skipped, words.begin(), &TimedText::text);
  return words;
}

std::string Alignment::summary() const {
  std::size_t stored = 0;
  std::size_t skipping = 0;
  for (const AlignedRecording& item : recordings) {
    stored += item.is_stored ? 1 : 0;
    skipping += item.is_stored && !item.text.skipped.empty() ? 1 : 0;
  }
  return phrase("Aligned {} of {}{}.", stored, count_of(recordings.size(), "recording"),
                skipping == 0 ? "" : phrase("; words seem to be skipped in {}", skipping));
}

std::vector<std::string> aligning_models() { return {std::string(kWordFrames), "whisper-tiny"}; }

std::string read_passage(const Path& file, const std::string& encoding) {
  const std::string failure = phrase("Cannot read the passage in {}: it is ", file.string());
  const std::string advice = phrase(". Save it as plain text in UTF-8, or copy its text into the Words page.");
  if (std::filesystem::is_regular_file(file) && std::filesystem::file_size(file) > kLargestPassageBytes)
    throw Error(phrase("{}larger than 1 MB{}", failure, advice));
  const std::string bytes = read_file(file);
  for (const std::string_view mark : {"PK\x03\x04", "\xD0\xCF\x11\xE0", "{\\rtf", "%PDF"}) {
    if (bytes.starts_with(mark)) throw Error(phrase("{}a word processor's document or a PDF{}", failure, advice));
  }
  try {
    return decode_text(bytes, encoding);
  } catch (const Error&) {
    throw Error(phrase("{}not {} text{}", failure, encoding, advice));
  }
}

Alignment align_passage(Project& project, const AlignRequest& request, const Monitor& monitor) {
  const std::string word_tier = model_tier_name(request.word_tier);
  const std::string phone_tier = model_tier_name(request.phone_tier);
  const std::string skipped_tier = fmt::format("skipped {}", word_tier);
  if (phone_tier == word_tier || phone_tier == skipped_tier)
    throw Error(phrase("The tiers of words and of phones need different names."));
  const std::string language = known_language(request.language);
  const Corpus corpus = load_corpus(project);
  const Readings readings = find_readings(corpus, load_tiers(project), {}, monitor);
  std::vector<AlignTask> tasks = plan_alignment(corpus, readings, request, monitor);

  Alignment result{.model = request.frames.model.empty() ? std::string(kWordFrames) : request.frames.model};
  const PretrainedWeights weights = fetch_weights(find_model(result.model), request.frames.encoder_folder, monitor);
  const auto encoder =
      engine().load_encoder(weights.folder, {.device = request.frames.device, .callers = threads_for(tasks.size())});
  result.recordings = align_readings(readings, std::move(tasks), language, *encoder, monitor);

  std::vector<Tier> tiers;
  std::vector<std::string> doubtful;
  for (auto& [id, name, text, is_doubtful, is_stored] : result.recordings) {
    is_doubtful = seems_other_text(text);
    is_stored = !is_doubtful || request.keeps_doubtful;
    if (is_doubtful) doubtful.push_back(name);
    if (!is_stored) continue;
    tiers.push_back(tier_of_texts(id, word_tier, TierKind::Intervals, text.words));
    tiers.push_back(tier_of_texts(id, phone_tier, TierKind::Intervals, text.phones));
    tiers.push_back(tier_of_texts(id, skipped_tier, TierKind::Points, text.skipped));
  }
  if (!doubtful.empty()) {
    monitor.warn(phrase("{} of {} may hold other words, or be hard to make out: {}. {}", doubtful.size(),
                        count_of(result.recordings.size(), "recording"), list_in_words(doubtful),
                        request.keeps_doubtful
                            ? "Check their tiers by ear."
                            : "They were not aligned. Check the text and its language, or keep doubtful recordings."));
  }
  monitor.report(phrase("Saving the tiers"), 0);
  result.tiers = store_model_tiers(project, std::move(tiers), result.model, monitor);
  return result;
}

}  // namespace isogloss
