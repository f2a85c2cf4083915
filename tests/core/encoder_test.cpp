#include <cmath>
#include <numeric>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/features/encoder_statistics.h"
#include "core/features/extract.h"
#include "core/hub/hub.h"
#include "core/jobs/feature_loader.h"
#include "core/ml/engine.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"
#include "tests/support/tiny_whisper.h"

namespace isogloss::test {
namespace {

using Encoders = Sandbox;
using testing::HasSubstr;

struct KnownValue {
  std::size_t layer;
  std::size_t frame;
  std::size_t channel;
  float value;
};

double cosine(const Matrix& one, const Matrix& other) {
  const auto dot = [](const Matrix& left, const Matrix& right) {
    return std::inner_product(left.values().begin(), left.values().end(), right.values().begin(), 0.0);
  };
  return dot(one, other) / std::sqrt(dot(one, one) * dot(other, other));
}

/// The values are the transformers library's, for a tone and a sweep.
void expect_states(const std::string& repository, std::size_t seconds, const std::vector<KnownValue>& known) {
  if (!find_in_hub_cache(repository) && !environment("ISOGLOSS_TEST_DOWNLOADS")) {
    GTEST_SKIP() << "Set ISOGLOSS_TEST_DOWNLOADS to download " << repository;
  }
  std::vector<float> samples = sine(220, static_cast<double>(seconds), kEncoderRate, 0.1F);
  for (std::size_t n = 0; n < samples.size(); ++n)
    samples[n] += 0.2F * static_cast<float>(std::sin(1e-4 * std::pow(n % 8000, 2)));
  const auto states_on = [&](const Hardware& hardware) {
    return engine().load_encoder(fetch_from_hub(repository, {}), hardware)->hidden_states(samples);
  };
  const auto states = states_on({.precision = Precision::Float32});
  ASSERT_EQ(states.size(), known.back().layer + 1);
  for (const auto& [layer, frame, channel, value] : known)
    EXPECT_NEAR(states[layer].row(frame)[channel], value, 2e-3) << "layer " << layer;
  EXPECT_GT(cosine(states_on({}).back(), states.back()), 0.99);
  EXPECT_GT(cosine(states_on({.allows_int8 = true}).back(), states.back()), 0.98);
}

TEST_F(Encoders, WhisperMatchesTransformers) {
  expect_states("openai/whisper-tiny", 30,
                {{0, 0, 5, 0.3645F}, {2, 700, 100, -0.0604F}, {4, 31, 7, 5.4523F}, {4, 1499, 383, -0.2592F}});
}

TEST_F(Encoders, Wav2Vec2MatchesTransformers) {
  expect_states("facebook/wav2vec2-base-960h", 2,
                {{0, 0, 5, -0.5835F}, {6, 50, 100, -0.0004F}, {12, 31, 7, -0.0621F}, {12, 98, 767, 0.0569F}});
}

/// Notes the windows that it is given.
class WindowCounter : public Encoder {
 public:
  std::vector<Matrix> hidden_states(std::span<const float> /*samples*/) const override { return {}; }
  Matrix hidden_state(std::span<const float> /*samples*/, std::size_t /*twelfths*/) const override { return {}; }
  std::vector<Matrix> pooled_states(const EncoderWindow& /*window*/) const override { return {}; }
  Matrix summarise(const std::function<void(const WindowSink&)>& give_windows) const override {
    Matrix windows(0, 2);
    give_windows([&](const EncoderWindow& window) {
      const auto row = windows.add_row();
      row[0] = static_cast<float>(window.samples.size()) / kEncoderRate;
      row[1] = static_cast<float>(std::ranges::count(window.weights, 1)) / static_cast<float>(window.weights.size());
    });
    return windows;
  }
};

TEST_F(Encoders, HearALongRecordingWholeInWindowsAndSkipItsPauses) {
  write_wav(at("long.wav"), glides(true, 1, 1, 100), kRate);
  const Matrix windows = encoder_statistics({.path = at("long.wav")}, 8000, WindowCounter(), {}).transposed();
  EXPECT_THAT(std::vector(windows.row(0).begin(), windows.row(0).end()), testing::ElementsAre(30, 30, 20, 20));
  for (const float share : windows.row(1)) EXPECT_NEAR(share, 2.0 / 3, 0.06);
}

TEST_F(Encoders, KeepEightBitProductsFromRunsThatWereTrainedWithout) {
  const TrainRequest request{.encoder_folder = write_tiny_whisper(at("model"))};
  const std::vector<float> samples = noise(1, 0.5F, 1);
  const auto states_for = [&](const FrontEnd& front_end) {
    return FeatureLoader(find_model("whisper-tiny"), front_end, request, {}).load_encoder(1)->hidden_states(samples);
  };
  const auto states_on = [&](const Hardware& hardware) {
    return engine().load_encoder(request.encoder_folder, hardware)->hidden_states(samples);
  };
  EXPECT_EQ(states_for({.kind = FeatureKind::EncoderStatistics, .version = 1}), states_on({}));
  EXPECT_EQ(states_for(choose_front_end(FeatureKind::EncoderStatistics, 8000)), states_on({.allows_int8 = true}));
}

TEST(LinearHead, LearnsBothWithAndWithoutItsMatrixOfCosines) {
  Random random(1);
  std::vector<Matrix> features(3600, Matrix(2, 40));
  for (std::size_t index = 0; index < features.size(); ++index) {
    for (float& value : features[index].values()) value = random_between(random, -1, 1);
    features[index].row(0)[index % 3] += 2;
  }
  const std::vector<StoredFeatures> stored(features.begin(), features.end());
  for (const std::size_t count : {1000U, 3200U}) {
    FitTask task{.schedule = find_model("whisper-tiny").schedule};
    for (std::size_t index = 0; index < count; ++index) task.training.push_back({&stored[index], index % 3, index});
    const auto model = engine().make_model(find_model("whisper-tiny"), {.classes = 3}, 1, {});
    model->fit(task);
    int right = 0;
    for (std::size_t index = 3200; index < features.size(); ++index)
      right += best_class(model->judge(features[index])[0].scores) == index % 3 ? 1 : 0;
    EXPECT_GT(right, 380) << count;
  }
}

TEST_F(Encoders, SayWhyAFolderIsNoUse) {
  const auto failure = [&] { return error_of([&] { engine().load_encoder(at("model"), {}); }); };
  EXPECT_THAT(failure(), HasSubstr("config.json"));
  write_tiny_whisper(at("model"));
  std::string config = read_file(at("model/config.json"));
  write("model/config.json", config.replace(config.find("128"), 3, "80"));
  EXPECT_THAT(failure(), HasSubstr("encoder.conv1.weight is [64, 128, 3], not [64, 80, 3]"));
  write("model/config.json", R"({"model_type": "bert"})");
  EXPECT_THAT(failure(), HasSubstr("“bert”"));
}

}  // namespace
}  // namespace isogloss::test
