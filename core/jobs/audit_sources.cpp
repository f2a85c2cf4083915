#include "core/jobs/audit_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/phrase.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/eval/probes.h"
#include "core/jobs/audit_shortcuts.h"
#include "core/jobs/fold_trainer.h"
#include "core/jobs/scoring.h"
#include "core/models/schedule.h"

namespace isogloss {
namespace {

constexpr std::size_t kSourceFolds = 5;

std::string source_check_name(const std::string& source) {
  return fmt::format("held-out source{}", (source.empty() ? "" : ": " + source));
}

/// One way to tell where the speakers came from.
struct Sources {
  std::string name;
  /// Completes “With each … held out”.
  std::string noun;
  /// By speaker's number. Those of no known source take no part.
  std::map<std::size_t, std::string> of_speaker;
  /// Each recording's own, if it has one.
  RecordingText of_recording;
};

Sources sources_by(const AuditSample& sample, std::string name, std::string noun, const RecordingText& text) {
  Sources sources{std::move(name), std::move(noun), {}, text};
  for (const AuditedSpeaker& speaker : sample.speakers()) {
    if (std::string own = sample.text_of(speaker, text); !own.empty())
      sources.of_speaker.emplace(speaker.who.speaker, std::move(own));
  }
  return sources;
}

/// Four kinds: quiet or loud, and dull or bright.
Sources sources_by_background(const AuditSample& sample) {
  std::map<std::size_t, std::pair<float, float>> backgrounds;
  std::vector<float> levels;
  std::vector<float> tilts;
  for (const AuditedSpeaker& speaker : sample.speakers()) {
    const std::vector<float> bands = sample.mean_of(speaker, &SoundProfile::background);
    if (bands.empty()) continue;
    constexpr std::ptrdiff_t kThird = 8;  // Of the bands below 4 kHz.
    const float low = std::reduce(bands.begin(), bands.begin() + kThird);
    const float high = std::reduce(bands.begin() + kThird, bands.begin() + 3 * kThird) / 2;
    backgrounds[speaker.who.speaker] = {levels.emplace_back(low + high), tilts.emplace_back(high - low)};
  }
  Sources sources{"background", phrase("kind of background (quiet or loud, dull or bright)")};
  if (backgrounds.empty()) return sources;
  const float usual_level = quantile_of(levels, 0.5);
  const float usual_tilt = quantile_of(tilts, 0.5);
  for (const auto& [speaker, own] : backgrounds)
    sources.of_speaker[speaker] = fmt::format("{} {}", own.first < usual_level, own.second < usual_tilt);
  return sources;
}

/// The run's own labels, with folds that each hold whole sources.
class SourceTrial {
 public:
  SourceTrial(const AuditSample& sample, std::span<const Tier> tiers, const Sources& sources)
      : sample_(&sample), sources_(&sources), request_(sample.run().request) {
    request_.also.clear();
    cohort_.classes = sample.run().classes;
    for (const AuditedSpeaker& speaker : sample.speakers()) {
      const auto source = sources.of_speaker.find(speaker.who.speaker);
      for (const RunRecording* item : speaker.items) {
        const Recording& recording = sample.recording(*item);
        // A speaker's recording from another source would bring that source into training.
        if (source == sources.of_speaker.end() ||
            (sources.of_recording && sources.of_recording(recording) != source->second))
          continue;
        cohort_.members.push_back(
            {&recording, item->spans, passage_of(recording, tiers, request_).value_or(Passage()).speech});
        cohort_.cases.push_back(speaker.who);
        items_.push_back(item);
      }
    }
    deal_sources();
  }

  /// There are two sources or more, they are more than speakers by another name, and some can be spared.
  bool is_possible() const {
    return 2 * source_count_ <= sources_->of_speaker.size() && !teachable_folds(fold_of_speaker_).empty();
  }

  AuditCheck check(const Project& project, const Monitor& monitor) {
    const std::vector<RunRecording> unheard =
        retrain(project, fold_of_speaker_, phrase("Holding out each {}", sources_->name), monitor);
    const SpeakerScore without = score_of(unheard);
    SpeakerScore usual = score_in_run(unheard);
    std::string usual_words = phrase("in the run");
    // Such folds are smaller and less even than the run's, which alone can lower a score.
    if (p_value_of_drop(usual, without) < 0.05 && sample_->matters(usual.value - without.value)) {
      usual = score_of(retrain(project, mixed_folds(), phrase("Training again with the sources mixed"), monitor));
      usual_words = phrase("on like folds with the sources mixed");
    }
    return {.finding = {source_check_name(sources_->name), Standing::Suspicious, without.value, usual.value,
                        p_value_of_drop(usual, without),
                        phrase("With each {} held out of training in turn, the model's balanced accuracy on {} is "
                               "{:.2f}, against {:.2f} {}",
                               sources_->noun, count_of(speakers_in(unheard), "speaker"), without.value, usual.value,
                               usual_words)},
            .meaning = phrase(
                "Part of the score rests on having heard the same source, so expect the lower figure on a new one."),
            .if_slight = phrase("That is a real loss, but a small one."),
            .if_luck = phrase("That shows no loss beyond luck.")};
  }

 private:
  static SpeakerScore score_of(std::span<const RunRecording> items) {
    return score_speakers(outcomes_of(items, Unit::Recording));
  }

  static std::size_t speakers_in(std::span<const RunRecording> items) {
    std::set<std::size_t> speakers;
    for (const RunRecording& item : items) speakers.insert(item.speaker_number);
    return speakers.size();
  }

  SpeakerScore score_in_run(std::span<const RunRecording> tested) const {
    std::set<RecordingId> ids;
    for (const RunRecording& item : tested) ids.insert(item.id);
    std::vector<RunRecording> same;
    std::ranges::copy_if(sample_->items(), std::back_inserter(same),
                         [&](const RunRecording& item) { return item.held_out && ids.contains(item.id); });
    return score_of(same.empty() ? sample_->items() : same);
  }

  /// The largest first, each to the fold that has least of its classes.
  void deal_sources() {
    std::map<std::string, std::vector<Case>> by_source;
    for (const Case& item : cohort_.cases) by_source[sources_->of_speaker.at(item.speaker)].push_back(item);
    source_count_ = by_source.size();
    std::vector<const std::vector<Case>*> order;
    order.reserve(by_source.size());
    for (const auto& [source, cases] : by_source) order.push_back(&cases);
    std::ranges::stable_sort(order, std::greater(), [](const auto* cases) { return cases->size(); });
    std::vector sizes(kSourceFolds, std::vector<std::size_t>(cohort_.classes.size()));
    for (const auto* cases : order) {
      const auto fold = std::ranges::min_element(sizes, {}, [&](const std::vector<std::size_t>& held) {
        std::size_t clashes = 0;
        for (const Case& item : *cases) clashes += held[item.label];
        return std::pair(clashes, std::reduce(held.begin(), held.end()));
      });
      for (const Case& item : *cases) {
        ++(*fold)[item.label];
        fold_of_speaker_.resize(std::max(fold_of_speaker_.size(), item.speaker + 1));
        fold_of_speaker_[item.speaker] = static_cast<std::size_t>(fold - sizes.begin());
      }
    }
  }

  /// Each fold has as many of each class as before, but from any source.
  std::vector<std::size_t> mixed_folds() const {
    std::vector<std::size_t> mixed = fold_of_speaker_;
    Random random = make_random(request_.seed, Stream::Split);
    for (const auto& speakers : speakers_by_class(cohort_.cases)) {
      std::vector<std::size_t> others = speakers;
      std::ranges::shuffle(others, random);
      for (std::size_t index = 0; index < speakers.size(); ++index)
        mixed[speakers[index]] = fold_of_speaker_[others[index]];
    }
    return mixed;
  }

  /// Those that leave two speakers of every class to learn from.
  std::vector<Fold> teachable_folds(std::span<const std::size_t> fold_of_speaker) const {
    std::vector<Fold> folds = split_as_given(cohort_.cases, fold_of_speaker);
    std::erase_if(folds, [&](const Fold& fold) {
      std::vector<std::set<std::size_t>> teachers(cohort_.classes.size());
      for (const std::size_t index : fold.training)
        teachers[cohort_.cases[index].label].insert(cohort_.cases[index].speaker);
      return std::ranges::any_of(teachers, [](const auto& speakers) { return speakers.size() < 2; });
    });
    return folds;
  }

  /// Gives the recordings that were tested.
  std::vector<RunRecording> retrain(const Project& project, std::span<const std::size_t> fold_of_speaker,
                                    const std::string& stage, const Monitor& monitor) {
    TrainingPlan plan{.model = configure_model(request_),
                      .cohort = cohort_,
                      .targets = {{.request = request_,
                                   .classes = cohort_.classes,
                                   .cases = {cohort_.cases.begin(), cohort_.cases.end()}}},
                      .front_end = sample_->run().front_end};
    for (Fold& parts : teachable_folds(fold_of_speaker))
      plan.add_fold(std::to_string(plan.folds.size() + 1), std::move(parts), request_);
    if (features_.clean.empty()) {
      FeatureLoader loader(plan.model, plan.front_end, request_, monitor);
      features_ = load_features(loader, cohort_, request_.noise_db, monitor);
    }
    RunDraft draft{.run = {.request = request_, .front_end = plan.front_end, .classes = cohort_.classes}};
    for (std::size_t member = 0; member < items_.size(); ++member) {
      draft.recordings[member] = *items_[member];
      draft.recordings[member].held_out.reset();
    }
    FoldTrainer trainer(project, plan, features_, {&draft, 1},
                        [&](double fraction) { monitor.report(stage, fraction); }, {});
    for (std::size_t fold = 0; fold < plan.folds.size(); ++fold) trainer.train_fold(fold);
    std::vector<RunRecording> tested;
    for (auto& [member, item] : draft.recordings) {
      if (item.held_out) tested.push_back(std::move(item));
    }
    return tested;
  }

  const AuditSample* sample_;
  const Sources* sources_;
  TrainRequest request_;
  Cohort cohort_;
  /// One for each of the cohort's members.
  std::vector<const RunRecording*> items_;
  std::vector<std::size_t> fold_of_speaker_;
  std::size_t source_count_ = 0;
  CohortFeatures features_;
};

}  // namespace

AuditCheck unchecked_source(const std::string& why, const std::string& source) {
  return {{.name = source_check_name(source),
           .explanation = phrase("Whether the score holds on a new source was not checked: {}", why)}};
}

std::vector<AuditCheck> check_sources(const Project& project, const AuditSample& sample,
                                      std::span<const AuditedField> fields, const Monitor& monitor) {
  // Each costs a training or two, which for a guess is worth it only if they are quick.
  constexpr std::size_t kMostTrials = 3;
  constexpr double kMostSecondsForGuess = 120;
  if (!sample.run().evaluation.better_than_chance())
    return {unchecked_source(phrase("the model is not better than chance, so it has no score to lose."))};
  const std::vector<Tier> tiers = load_tiers(project);
  std::vector<AuditCheck> checks;
  std::size_t trials = 0;
  const auto try_out = [&](const Sources& sources) {
    SourceTrial trial(sample, tiers, sources);
    if (trials == kMostTrials || !trial.is_possible()) return false;
    ++trials;
    try {
      checks.push_back(trial.check(project, monitor));
    } catch (const Error& failure) {
      checks.push_back(unchecked_source(phrase("training failed. {}", describe_failure(failure)), sources.name));
    }
    return true;
  };
  for (const AuditedField& audited : fields) {
    const std::string& name = audited.field->name;
    if (try_out(sources_by(sample, name, phrase("value of “{}”", name), audited.text()))) continue;
    checks.push_back(unchecked_source(trials == kMostTrials
                                          ? phrase("only three fields are held out in one audit.")
                                          : phrase("no value of “{}” can be held out as a group and still leave two "
                                                   "speakers of every class to learn from.",
                                                   name),
                                      name));
  }
  try_out(sources_by(sample, "folder", "folder",
                     [](const Recording& recording) { return recording.path.parent_path().string(); }));
  try_out(sources_by(sample, "file format", "file format", file_format_of));
  if (trials == 0 && sample.run().training_seconds < kMostSecondsForGuess) try_out(sources_by_background(sample));
  if (checks.empty()) {
    checks.push_back(
        unchecked_source(phrase("no field, folder or file format tells of one that can be spared. Add a field named "
                                "“source” or “fieldworker”.")));
  }
  return checks;
}

}  // namespace isogloss
