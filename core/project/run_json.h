#pragma once

// How runs are written in a project file. These names are part of the format: add to them, but never rename one.

#include <nlohmann/json.hpp>

#include "core/eval/curve.h"
#include "core/project/run.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

template <>
struct nlohmann::adl_serializer<isogloss::Ticks> {
  static void to_json(json& out, isogloss::Ticks time) { out = time.count(); }
  static void from_json(const json& in, isogloss::Ticks& time) { time = isogloss::Ticks(in.get<std::int64_t>()); }
};

namespace isogloss {

/// File names need not be valid UTF-8.
inline std::string json_text(const nlohmann::json& value, int indent = -1) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

// NOLINTBEGIN: the library's macros
NLOHMANN_JSON_SERIALIZE_ENUM(SuggestionUse, {{SuggestionUse::Train, "train"},
                                             {SuggestionUse::Ignore, "ignore"},
                                             {SuggestionUse::Trust, "trust"}})
NLOHMANN_JSON_SERIALIZE_ENUM(FeatureKind, {{FeatureKind::VoicedLogMel, "voiced-log-mel"},
                                           {FeatureKind::Mfcc, "mfcc"},
                                           {FeatureKind::SpeechLogMel, "speech-log-mel"},
                                           {FeatureKind::EncoderStatistics, "encoder-statistics"}})
NLOHMANN_JSON_SERIALIZE_ENUM(NoiseSearch, {{NoiseSearch::Long, "long"}, {NoiseSearch::Short, "short"}})
NLOHMANN_JSON_SERIALIZE_ENUM(StoppingRule, {{StoppingRule::ValidationLoss, "validation-loss"},
                                            {StoppingRule::TrainingAccuracy, "training-accuracy"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Standing, {{Standing::Unchecked, "unchecked"},
                                        {Standing::Clear, "clear"},
                                        {Standing::Suspicious, "suspicious"},
                                        {Standing::Expected, "expected"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrainRequest, label, model, label_is_tier, sub_label, parents_only,
                                                split, merge, bands, also, classes, top, per_class, suggestions,
                                                background_filter, tier, texts, remove_silence, noise_search, noise_db,
                                                folds, fold_field, balance, train_per_class, segment_frames, epochs,
                                                thorough, stopping, patience, batch_size, learning_rate, seed, device,
                                                encoder_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeSpan, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SetAside, name, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HeldOut, fold, predicted, probabilities, chunk_votes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecording, speaker, speaker_number, spans, held_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FrontEnd, kind, version, rate, noise_search, removes_silence,
                                                encoder_digest, speech_threshold)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassScores, precision, recall, f1, support)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scores, accuracy, balanced_accuracy, macro_f1, weighted_precision, weighted_recall,
                                   weighted_f1, classes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evaluation, confusion, scores, low, high, majority, speakers, p_value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurveScores, loss, accuracy, macro_f1, class_f1)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, fold, epoch, training, validation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FoldSummary, name, temperature, validation_macro_f1, choices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, name, standing, score, baseline, p_value, explanation, pairs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Run, unix_time, program_version, engine, request, front_end, classes,
                                                outputs, output, folds, labels_digest, weights_folder, synthetic,
                                                exploratory, notes, set_aside, evaluation, calibration_error,
                                                parameters, chunks_trained, training_seconds, total_seconds, findings,
                                                audited)
// NOLINTEND

}  // namespace isogloss
