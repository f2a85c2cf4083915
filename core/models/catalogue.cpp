#include "core/models/catalogue.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

constexpr ModelSpec pretrained_model(std::string_view name, ModelGroup group, Pretrained weights, double cost,
                                     std::string_view summary) {
  return {.name = name,
          .group = group,
          .summary = summary,
          .method =
              "a ridge classifier on the frozen encoder's layers, each summarised by the matrix logarithm of its "
              "channels' correlations over time, with the layers chosen on inner folds",
          .architecture = Architecture::Other,
          .features = FeatureKind::EncoderStatistics,
          .pretrained = weights,
          .schedule = {.epochs = 40},
          .cost = cost};
}

constexpr ModelSpec singing_network(std::string_view name, double cost, std::string_view summary,
                                    std::string_view method) {
  return {.name = name,
          .group = ModelGroup::Papers,
          .summary = summary,
          .method = method,
          .architecture = Architecture::ChunkNetwork,
          .features = FeatureKind::VoicedLogMel,
          .chunking = {.frames = 204, .hop = 102},
          .schedule = {.epochs = 40, .patience = 7, .batch_size = 128, .learning_rate = 0.001},
          .fixed_epochs = 15,
          .undersamples = true,
          .cost = cost};
}

constexpr std::array kModels{
    ModelSpec{
        .name = "tdnn",
        .group = ModelGroup::Quick,
        .summary = as_phrase(
            "Learns from your recordings alone, so it needs no download. The pretrained models score much higher."),
        .method =
            "a time-delay neural network from scratch on randomly cropped, warped and masked 40-band log-mel spectra, "
            "with the Muon optimiser, and classified whole recordings by ridge regression on its embeddings",
        .architecture = Architecture::Tdnn,
        .features = FeatureKind::SpeechLogMel,
        .chunking = {.frames = 600, .hop = 600},
        .schedule = {.batch_size = 16, .learning_rate = 0.01},
        .cost = 0.16},
    pretrained_model(
        "whisper-tiny", ModelGroup::Quick, {"openai/whisper-tiny", 151}, 2,
        as_phrase("Pretrained on many languages. It listens once; after that, training again takes seconds.")),
    pretrained_model(
        "whisper-base", ModelGroup::Best, {"openai/whisper-base", 290}, 4,
        as_phrase("A little better than whisper-tiny. It listens once; after that, training again takes seconds.")),
    pretrained_model(
        "whisper-small", ModelGroup::Best, {"openai/whisper-small", 967}, 12,
        as_phrase("The best of those measured. It listens once; after that, training again takes seconds.")),
    pretrained_model("whisper-medium", ModelGroup::Best, {"openai/whisper-medium", 3056}, 38,
                     as_phrase("Larger and much slower. How much it gains has not been measured.")),
    pretrained_model("whisper-large-v3-turbo", ModelGroup::Best, {"openai/whisper-large-v3-turbo", 1618}, 76,
                     as_phrase("The largest and slowest. How much it gains has not been measured.")),
    pretrained_model("wav2vec2-base", ModelGroup::Best, {"facebook/wav2vec2-base-960h", 378}, 15,
                     as_phrase("Pretrained on English only; a second opinion. It listens once; after that, training "
                               "again takes seconds.")),
    ModelSpec{.name = "mfcc-cnn",
              .group = ModelGroup::Papers,
              .summary = as_phrase(
                  "The DARE paper's network: MFCCs in one-second segments that vote. Expect little on new speakers."),
              .method = "the two-layer convolutional network of Scott, Thieu and Wall on segments of 13 MFCCs, with "
                        "Adadelta, and classified each recording by the majority vote of its segments",
              .architecture = Architecture::ChunkNetwork,
              .features = FeatureKind::Mfcc,
              .chunking = {.frames = 50, .hop = 50},
              .schedule = {.epochs = 100, .patience = 10, .batch_size = 64, .learning_rate = 1},
              .fixed_epochs = 30,
              .undersamples = true,
              .cost = 0.05},
    singing_network(
        "cnn-3x3", 0.6,
        as_phrase("The singing paper's network: mel spectrograms of the voiced sound. Expect little on new speakers."),
        "the CNN-3x3 of Noufi, Ciresi and Rangasayee on overlapping chunks of standardised 80-band log-mel "
        "spectra of the voiced sound, with Adam"),
    singing_network(
        "cnn-resnext", 0.85,
        as_phrase("The singing paper's second network, with grouped convolutions. Expect little on new speakers."),
        "a CNN-ResNeXt after Noufi, Ciresi and Rangasayee on overlapping chunks of standardised 80-band "
        "log-mel spectra of the voiced sound, with Adam"),
    singing_network(
        "cnn-rnn", 0.7,
        as_phrase("The network that the singing paper could not train: convolutions, then an LSTM along time."),
        "a convolutional network with a bidirectional LSTM, after Noufi, Ciresi and Rangasayee, on "
        "overlapping chunks of standardised 80-band log-mel spectra of the voiced sound, with Adam"),
    ModelSpec{.name = "knn",
              .group = ModelGroup::Papers,
              .summary = as_phrase("The singing paper's baseline: the ten nearest of 20,000 single mel frames vote."),
              .method = "a ten-nearest-neighbour classifier of single frames, in the lowest 40 bands of standardised "
                        "log-mel spectra of the voiced sound, with at most 20,000 reference frames",
              .architecture = Architecture::Other,
              .features = FeatureKind::VoicedLogMel,
              .chunking = {.frames = 1, .hop = 2},
              .schedule = {.epochs = 1},
              .undersamples = true,
              .cost = 0.1},
};

}  // namespace

std::span<const ModelSpec> all_models() { return kModels; }

const ModelSpec& find_model(std::string_view name) {
  const auto* const found = std::ranges::find(kModels, name, &ModelSpec::name);
  if (found != kModels.end()) return *found;
  std::vector<std::string> names(kModels.size());
  std::ranges::transform(kModels, names.begin(), &ModelSpec::name);
  throw Error(phrase("There is no model “{}”. There are {}.", std::string(name), list_in_words(names, names.size())));
}

}  // namespace isogloss
