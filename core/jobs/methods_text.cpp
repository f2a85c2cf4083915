#include "core/jobs/methods_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/models/schedule.h"

namespace isogloss {
namespace {

std::string describe_material(const Run& run, std::span<const RunRecording> recordings) {
  const TrainRequest& request = run.request;
  std::set<std::size_t> speakers;
  std::set<RecordingId> files;
  for (const RunRecording& item : recordings) {
    speakers.insert(item.speaker_number);
    files.insert(item.id);
  }
  std::string text =
      fmt::format("We classified {} by {}{} into {} classes of {} ({}).", count_of(files.size(), "recording"),
                  count_of(speakers.size(), "speaker"), run.synthetic ? ", all or some of them synthetic," : "",
                  run.classes.size(), request.label, list_in_words(run.classes, 12));
  if (request.per_class)
    text += fmt::format(" Each class was capped at {} before splitting.", count_of(*request.per_class, "recording"));
  if (request.background_filter) {
    text += fmt::format(" We set aside {} whose level in pauses exceeded 4% of the sung level.",
                        count_of(run.set_aside.size(), "recording"));
  }
  if (request.hears_regions_only()) {
    text += fmt::format(" Only labelled intervals were used{}{}.",
                        request.tier.empty() ? "" : ", from the tier " + request.tier,
                        request.texts.empty() ? "" : ", with the text " + list_in_words(request.texts));
  }
  const auto is_cut = [](const RunRecording& item) { return !item.spans.empty(); };
  if (const auto cut = std::ranges::count_if(recordings, is_cut); cut > 0 && !request.hears_regions_only()) {
    text += fmt::format(" Stretches marked as excluded or silent were cut from {}.",
                        count_of(static_cast<std::size_t>(cut), "recording"));
  }
  if (const auto threshold = run.front_end.speech_threshold) {
    text += fmt::format(" Silence was removed with Silero VAD 6.3 at a threshold of {:.2f}, keeping sung notes.",
                        *threshold);
  } else if (run.front_end.removes_silence) {
    text += " Silence was removed with Sohn's voice activity detector.";
  }
  return text;
}

std::string describe_balancing(const TrainRequest& request, const ModelSpec& model) {
  if (request.train_per_class)
    return fmt::format(" Training classes were undersampled to at most {}.",
                       count_of(*request.train_per_class, "recording"));
  if (!request.balance) return " Training made no allowance for unequal classes.";
  return model.undersamples
             ? " In training, classes were undersampled to the size of the third largest, but not below 40 recordings."
             : " In training, smaller classes were given more weight.";
}

std::string describe_model(const Run& run) {
  const TrainRequest& request = run.request;
  const ModelSpec model = configure_model(request);
  std::string text = fmt::format(" Using Isogloss {}, we trained {}.", run.program_version, model.method);
  if (model.is_pretrained()) {
    text +=
        fmt::format(" The encoder was {}.", request.encoder_folder.empty() ? std::string(model.pretrained.repository)
                                                                           : "read from a local folder");
  }
  if (model.is_network()) text += fmt::format(" Training segments were {} frames long.", model.chunking.frames);
  text += fmt::format(" The audio was analysed up to {} Hz.", run.front_end.rate / 2);
  if (!request.also.empty() && model.is_network())
    text += " The same network learnt " + list_in_words(request.also) + " at the same time.";
  if (request.noise_db)
    text += fmt::format(" A copy of each training recording was added with Gaussian noise {} dB below it.",
                        *request.noise_db);
  text += describe_balancing(request, model);
  if (model.schedule.patience == 0) return text;
  const std::size_t patience = request.patience.value_or(model.schedule.patience);
  if (request.stopping == StoppingRule::TrainingAccuracy)
    return text + fmt::format(" Training stopped when training accuracy had not risen for {} epochs.", patience);
  if (!run.folds.front().validation_macro_f1) return text;
  return text + fmt::format(
                    " Training stopped when the loss on held-out training speakers had not fallen for {} epochs, and "
                    "the best weights were kept.",
                    patience);
}

std::string describe_test(const Run& run) {
  const Evaluation& result = run.evaluation;
  const std::string split = run.folds.size() == 1
                                ? "on a held-out tenth of the speakers"
                                : fmt::format("by {}-fold cross-validation over speakers", run.folds.size());
  return fmt::format(
      " It was tested {}, with no speaker in both training and test (seed {}). Per recording, macro F1 was {:.2f} (95% "
      "interval {:.2f} to {:.2f}, "
      "resampling speakers within classes) and accuracy {:.2f}, against {:.2f} for the majority class. Balanced "
      "accuracy was {:.2f}, which is {}above "
      "chance by a permutation test over speakers ({}).",
      split, run.request.seed, result.scores.macro_f1, result.low.macro_f1, result.high.macro_f1,
      result.scores.accuracy, result.majority.accuracy, result.scores.balanced_accuracy,
      result.better_than_chance() ? "" : "not significantly ", describe_p_value(result.p_value));
}

std::string describe_checks(const Run& run) {
  if (run.findings.empty()) return {};
  std::size_t made = 0;
  std::vector<std::string> suspicious;
  for (const Finding& finding : run.findings) {
    made += finding.standing == Standing::Unchecked ? 0 : 1;
    if (finding.standing == Standing::Suspicious) suspicious.push_back(finding.name);
  }
  return fmt::format(" Of {} for confounds (tests over speakers, Holm-corrected, at 1%), {}.", count_of(made, "check"),
                     suspicious.empty() ? "none was suspicious"
                                        : "these were suspicious: " + list_in_words(suspicious, suspicious.size()));
}

}  // namespace

std::string methods_paragraph(const Run& run, std::span<const RunRecording> recordings) {
  return describe_material(run, recordings) + describe_model(run) + describe_test(run) + describe_checks(run) +
         (run.exploratory ? " The analysis is exploratory: the classes were redrawn after scores had been seen." : "");
}

}  // namespace isogloss
