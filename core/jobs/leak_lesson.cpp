#include "core/jobs/leak_lesson.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/random.h"
#include "core/eval/nearest_rows.h"
#include "core/features/spectral_features.h"
#include "core/features/speech_features.h"
#include "core/jobs/cohort.h"
#include "core/jobs/feature_loader.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

constexpr std::size_t kLessonCepstra = 20;

Cohort select_lesson_cohort(const Corpus& corpus, std::span<const Tier> tiers, const std::string& label,
                            std::uint32_t seed) {
  constexpr std::size_t kMostLessonClasses = 10;
  constexpr std::size_t kMostRecordings = 200;
  TrainRequest request{.label = label, .suggestions = SuggestionUse::Ignore, .seed = seed};
  std::vector<LabelledPassage> labelled = label_passages(corpus, tiers, label_field(corpus, request), request);
  drop_those_without_audio(labelled);
  for (const ClassSize& size : class_sizes(corpus, labelled)) {
    if (size.speakers >= kFewestSpeakersPerClass && request.classes.size() < kMostLessonClasses)
      request.classes.push_back(size.name);
  }
  if (request.classes.size() < 2) {
    throw Error(phrase(
        "The lesson needs two classes of “{}” with {} speakers each. Choose another field, or label more speakers.",
        label, kFewestSpeakersPerClass));
  }
  request.per_class = kMostRecordings / request.classes.size();
  return select_cohort(corpus, tiers, request);
}

/// A row for each second at the passage's start: the means of its cepstra, and then their deviations.
Matrix summarise_seconds(const Passage& passage, const std::stop_token& stop) {
  constexpr std::array kHeard{TimeSpan{.end = std::chrono::seconds(15)}};
  constexpr std::size_t kFramesPerSecond = 100;
  const Matrix frames =
      cepstrum(log_mel(narrow_source(excerpt_of(passage).source, kHeard), speech_mel(8000), stop), kLessonCepstra);
  const std::size_t length = std::min(kFramesPerSecond, frames.rows());
  Matrix chunks(0, 2 * kLessonCepstra);
  for (std::size_t first = 0; length > 0 && first + length <= frames.rows(); first += length) {
    const std::span<float> chunk = chunks.add_row();
    for (std::size_t column = 0; column < kLessonCepstra; ++column) {
      double mean = 0;
      double square = 0;
      for (std::size_t frame = first; frame < first + length; ++frame) {
        const double value = frames.row(frame)[column];
        mean += value / static_cast<double>(length);
        square += value * value / static_cast<double>(length);
      }
      chunk[column] = static_cast<float>(mean);
      chunk[kLessonCepstra + column] = static_cast<float>(std::sqrt(std::max(0.0, square - mean * mean)));
    }
  }
  return chunks;
}

/// For each chunk, its nearest in the folds that it is not in.
CaseIndices match_across_folds(const Matrix& chunks, std::span<const Case> cases, std::uint32_t seed) {
  CaseIndices matches(cases.size());
  for (const Fold& fold : split_by_speaker(cases, TrainRequest{}.folds, seed)) {
    const CaseIndices nearest = nearest_training_rows(chunks, fold);
    for (std::size_t index = 0; index < nearest.size(); ++index) matches[fold.test[index]] = nearest[index];
  }
  return matches;
}

/// The mistake itself: each chunk passes for a speaker of its own.
std::vector<Case> forget_speakers(std::vector<Case> cases) {
  for (std::size_t index = 0; index < cases.size(); ++index) cases[index].speaker = index;
  return cases;
}

std::vector<Case> shuffle_labels_of_speakers(std::vector<Case> cases, std::uint32_t seed) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
  std::vector<std::size_t> labels;
  for (const Case& item : cases) {
    if (places.emplace(std::pair(item.speaker, item.label), labels.size()).second) labels.push_back(item.label);
  }
  std::ranges::shuffle(labels, make_random(seed, Stream::Cohort));
  for (Case& item : cases) item.label = labels[places.at({item.speaker, item.label})];
  return cases;
}

TwoScores score_both_splits(std::span<const Case> cases, const CaseIndices& at_random, const CaseIndices& by_speaker,
                            std::size_t classes, std::uint32_t seed) {
  Confusion leaky = empty_confusion(classes);
  std::vector<Outcome> outcomes;
  outcomes.reserve(cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    ++leaky[cases[index].label][cases[at_random[index]].label];
    outcomes.push_back({cases[index].speaker, cases[index].label, cases[by_speaker[index]].label});
  }
  return {{score_confusion(leaky).balanced_accuracy}, evaluate(outcomes, classes, seed)};
}

}  // namespace

LeakLesson teach_leak(const Project& project, const std::string& label, std::uint32_t seed, const Monitor& monitor) {
  const Corpus corpus = load_corpus(project);
  const Cohort cohort = select_lesson_cohort(corpus, load_tiers(project), label, seed);
  for (const std::string& note : cohort.notes) monitor.warn(note);
  std::vector<Matrix> seconds(cohort.members.size());
  parallel_for(seconds.size(), monitor, phrase("Cutting chunks"),
               [&](std::size_t member) { seconds[member] = summarise_seconds(cohort.members[member], monitor.stop); });

  Matrix chunks(0, 2 * kLessonCepstra);
  std::vector<Case> cases;
  for (std::size_t member = 0; member < seconds.size(); ++member) {
    if (seconds[member].empty())
      throw Error(
          phrase("{} has no sound. Has the file been changed?", cohort.members[member].recording->path.string()));
    for (std::size_t second = 0; second < seconds[member].rows(); ++second) {
      std::ranges::copy(seconds[member].row(second), chunks.add_row().begin());
      cases.push_back(cohort.cases[member]);
    }
  }
  monitor.report(phrase("Scoring"), 0);
  const CaseIndices at_random = match_across_folds(chunks, forget_speakers(cases), seed);
  const CaseIndices by_speaker = match_across_folds(chunks, cases, seed);
  double own_speaker = 0;
  for (std::size_t index = 0; index < cases.size(); ++index)
    own_speaker += cases[index].speaker == cases[at_random[index]].speaker ? 1 : 0;
  const std::size_t classes = cohort.classes.size();
  return {.classes = cohort.classes,
          .chunks = cases.size(),
          .true_labels = score_both_splits(cases, at_random, by_speaker, classes, seed),
          .shuffled_labels =
              score_both_splits(shuffle_labels_of_speakers(cases, seed), at_random, by_speaker, classes, seed),
          .own_speaker_share = own_speaker / static_cast<double>(cases.size()),
          .synthetic =
              std::ranges::any_of(cohort.members, [](const Passage& member) { return member.recording->synthetic; })};
}

}  // namespace isogloss
