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

namespace isogloss {

// NOLINTBEGIN: the library's macros
NLOHMANN_JSON_SERIALIZE_ENUM(SuggestionUse, {{SuggestionUse::Train, "train"},
                                             {SuggestionUse::Ignore, "ignore"},
                                             {SuggestionUse::Trust, "trust"}})
NLOHMANN_JSON_SERIALIZE_ENUM(FeatureKind, {{FeatureKind::VoicedLogMel, "voiced-log-mel"},
                                           {FeatureKind::Mfcc, "mfcc"},
                                           {FeatureKind::SpeechLogMel, "speech-log-mel"},
                                           {FeatureKind::EncoderStatistics, "encoder-statistics"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrainRequest, label, model, classes, top, per_class, regions_only,
                                                region_texts, suggestions, folds, fold_field, train_per_class, epochs,
                                                thorough, batch_size, learning_rate, seed, device, encoder_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FrontEnd, kind, version, rate, encoder_digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassScores, precision, recall, f1, support)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scores, accuracy, balanced_accuracy, macro_f1, weighted_f1, classes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evaluation, confusion, scores, low, high, majority, speakers, p_value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurveScores, loss, accuracy, macro_f1, class_f1)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, fold, epoch, training, validation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FoldSummary, name, temperature, choices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Run, unix_time, program_version, request, front_end, classes, folds,
                                                labels_digest, weights_folder, synthetic, notes, evaluation,
                                                calibration_error, parameters, chunks_trained, training_seconds,
                                                total_seconds)
// NOLINTEND

}  // namespace isogloss
