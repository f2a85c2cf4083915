#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/features/chunking.h"
#include "core/features/front_end.h"
#include "core/models/train_request.h"

namespace isogloss {

enum class ModelGroup : std::uint8_t { Quick, Best, Papers };

/// How a model learns: from random crops, from each fixed chunk in turn, or without gradient steps.
enum class Architecture : std::uint8_t { Tdnn, ChunkNetwork, Other };

struct Schedule {
  /// The most; with `patience`, training may stop sooner.
  std::size_t epochs = 0;
  /// Epochs without a new best before training stops. Zero never stops early.
  std::size_t patience = 0;
  std::size_t batch_size = 0;
  double learning_rate = 0;
  /// For a model that draws its chunks at random: the steps in which it hears as much as there is.
  std::size_t steps_per_epoch = 0;
  bool augments_strongly = false;
  StoppingRule stopping = StoppingRule::ValidationLoss;
  /// Whether a model that does not undersample gives more weight to its smaller classes.
  bool balances = true;
};

struct Pretrained {
  /// On the Hugging Face hub. Empty for a model that is trained from scratch.
  std::string_view repository;
  int megabytes = 0;
};

/// All that is known of a model without loading libtorch.
struct ModelSpec {
  std::string_view name;
  ModelGroup group = ModelGroup::Quick;
  std::string_view summary;
  /// Completes “We trained …” in a methods section.
  std::string_view method;
  Architecture architecture = Architecture::Tdnn;
  FeatureKind features = FeatureKind::SpeechLogMel;
  Pretrained pretrained;
  Chunking chunking;
  Schedule schedule;
  /// For when no speakers can be spared to tell when to stop.
  std::size_t fixed_epochs = 0;
  /// The others weigh their classes, and so can use every recording.
  bool undersamples = false;
  /// Work for each second of audio, to encode it or to train on it once: the GFLOP of plain matrix products that
  /// would take as long.
  double cost = 0;

  bool is_pretrained() const { return !pretrained.repository.empty(); }
  /// Whether it is trained by gradient steps, and so can share them between several fields.
  bool is_network() const { return architecture != Architecture::Other; }
};

std::span<const ModelSpec> all_models();

/// Throws a message that lists the models.
const ModelSpec& find_model(std::string_view name);

}  // namespace isogloss
