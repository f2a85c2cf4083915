#include "core/jobs/evidence.h"

#include <numeric>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/base/spans.h"
#include "core/dsp/band_stop.h"
#include "core/jobs/import.h"
#include "core/jobs/jury.h"
#include "core/jobs/predict.h"
#include "tests/core/training_fixture.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kFallingClass = 0;
constexpr std::size_t kRisingClass = 1;

class Explaining : public Training {
 protected:
  /// Rising until 8 s, a pause, and falling from 12 s to 20 s.
  Subject spliced(const isogloss::Run& made) {
    std::vector<float> samples = glides(true, 21, 1, 8);
    for (const auto& part : {noise(4, 0.002F, 1), glides(false, 22, 1, 8)})
      samples.insert(samples.end(), part.begin(), part.end());
    write_wav(at("spliced.wav"), samples, kRate);
    return file_subject(project(), made, at("spliced.wav"), {});
  }
  std::string refusal(const isogloss::Run& made, const std::string& name) {
    return error_of([&] { recording_subject(project(), made, id_of(name)); });
  }
  RunRecording seen(const isogloss::Run& made, const std::function<bool(const RunRecording&)>& is_wanted) {
    const std::vector<RunRecording> all = load_run_recordings(project(), made.id);
    return *std::ranges::find_if(all, is_wanted);
  }
};

TEST_F(Explaining, TheLaneFollowsASpliceInTheRecordingsOwnTime) {
  make({.speakers_per_class = 4, .seconds = 4});
  for (const auto& [model, epochs] : {std::pair{"whisper-tiny", 40U}, {"tdnn", 4U}, {"mfcc-cnn", 12U}}) {
    SCOPED_TRACE(model);
    const isogloss::Run made = run({.model = model, .folds = 2, .epochs = epochs});
    const Evidence evidence = explain(project(), made, spliced(made), {});
    EXPECT_EQ(evidence.fold, std::nullopt);
    EXPECT_TRUE(std::ranges::is_sorted(evidence.course, {}, &Moment::time));
    EXPECT_EQ(best_class(evidence.course.front().probabilities), kRisingClass);
    EXPECT_EQ(best_class(evidence.course.back().probabilities), kFallingClass);
    // A model that hears the pause may take it for either class.
    const bool hears_pause = made.front_end.kind == FeatureKind::Mfcc;
    EXPECT_LT(to_seconds(evidence.telling({kRisingClass}).at(0).end), hears_pause ? 12 : 9.6);
    EXPECT_GT(to_seconds(evidence.telling({kFallingClass}).at(0).start), hears_pause ? 8 : 10.4);
    EXPECT_EQ(covers(evidence.heard, from_seconds(10)), hears_pause);
    EXPECT_NEAR(to_seconds(evidence.heard.back().end), 20, 0.2);
  }
}

TEST_F(Explaining, EveryKindOfModelGivesItsHeldOutVerdictAndAPicture) {
  make({.speakers_per_class = 3, .seconds = 2});
  for (const char* model : {"knn", "mfcc-cnn", "cnn-3x3", "cnn-resnext", "cnn-rnn", "tdnn", "whisper-tiny"}) {
    SCOPED_TRACE(model);
    const isogloss::Run made = run({.model = model, .folds = 2, .epochs = 1});
    const RunRecording item = seen(made, [](const RunRecording& one) { return one.held_out->fold == 1; });
    const Subject subject = recording_subject(project(), made, item.id);
    const Evidence evidence = explain(project(), made, subject, {});
    EXPECT_EQ(evidence.fold, 1U);
    EXPECT_THAT(evidence.overall, testing::Pointwise(testing::FloatNear(1e-3F), item.held_out->probabilities));
    const Matrix weights =
        picture_evidence(project(), made, subject, 0, {from_seconds(0.5), from_seconds(1)}, {}).weights;
    EXPECT_THAT(std::vector(weights.values().begin(), weights.values().end()),
                testing::AllOf(testing::Contains(testing::Ne(0)), testing::Each(testing::Not(testing::IsNan()))));
    if (!has_feature_maps(find_model(model))) continue;
    const NetworkView view = view_network(project(), made, subject, {}, {});
    ASSERT_GE(view.layers.size(), 2U);
    for (const LayerView& layer : view.layers) EXPECT_EQ(layer.filters.size(), layer.maps.size());
  }
}

TEST_F(Explaining, ThePictureSpeaksForEachClassWhereItSounds) {
  make({.speakers_per_class = 4, .seconds = 4});
  const isogloss::Run made = run({.model = "mfcc-cnn", .folds = 2, .epochs = 12});
  const EvidencePicture picture =
      picture_evidence(project(), made, spliced(made), kRisingClass, {from_seconds(6), from_seconds(14)}, {});
  const auto sum = [&](std::size_t first_step, std::size_t first_band, std::size_t end_band) {
    float total = 0;
    for (std::size_t step = first_step; step < first_step + 8; ++step) {
      const auto cells = picture.weights.row(step).subspan(first_band, end_band - first_band);
      total = std::reduce(cells.begin(), cells.end(), total);
    }
    return total;
  };
  EXPECT_GT(sum(0, 0, 8), 0);
  EXPECT_LT(sum(24, 0, 8), 0);
  // The glides stay below 4 kHz.
  EXPECT_GT(sum(0, 0, 7), 5 * std::abs(sum(0, 7, 8)));
}

TEST_F(Explaining, AnEncodersHeadWeighsFramesAsLeavingThemOutWould) {
  constexpr std::size_t kFrames = 600;
  constexpr std::size_t kLeftOut = 3;
  Random random(1);
  const auto noisy = [&](std::size_t rows, std::size_t columns) {
    Matrix matrix(rows, columns);
    for (float& value : matrix.values()) value = random_between(random, -1, 1);
    return matrix;
  };
  const HeardFrames frames{noisy(kFrames, 12), noisy(kFrames, 12)};
  // Each of the summary's rows in turn holds the class: two of correlations, and one of means and deviations.
  for (const std::size_t telling_row : {0U, 2U}) {
    std::vector<StoredFeatures> stored(60);
    FitTask task{.schedule = find_model("whisper-tiny").schedule};
    for (std::size_t index = 0; index < stored.size(); ++index) {
      Matrix summary = noisy(3, 66);
      for (float& value : summary.row(telling_row).first(48)) value += index % 2 == 0 ? 0.5F : -0.5F;
      stored[index] = StoredFeatures(summary);
      task.training.push_back({&stored[index], index % 2, index});
    }
    const auto model = engine().make_model(find_model("whisper-tiny"), {.classes = 2}, 1, {});
    model->fit(task);
    const auto odds = [&](const HeardFrames& heard) {
      const std::vector<float> scores = model->judge_frames(heard)[0].scores;
      return scores[0] - scores[1];
    };
    const std::vector<float> weights = model->weigh_frames(frames, frames, std::array{1.0F, -1.0F});
    const float fall = odds(frames) - odds(slice_layers(frames, kLeftOut, kFrames - kLeftOut));
    EXPECT_NEAR(std::reduce(weights.begin(), weights.begin() + kLeftOut), fall, 0.1 * std::abs(fall)) << telling_row;
  }
}

TEST_F(Explaining, OnlyAModelThatNeverHeardTheSpeakerIsAsked) {
  make({.speakers_per_class = 6, .seconds = 2});
  const isogloss::Run single = run({.model = "knn", .folds = 1});
  const isogloss::Run folded = run({.model = "knn", .folds = 2});
  const RunRecording taught = seen(single, [](const RunRecording& item) { return !item.held_out; });
  EXPECT_THAT(refusal(single, taught.name), HasSubstr("was kept from the speaker of " + taught.name));
  EXPECT_THAT(error_of([&] { file_subject(project(), single, load_corpus(project()).find(taught.id)->path, {}); }),
              HasSubstr("was kept from the speaker"));

  write_wav(at("later.wav"), glides(true, 30, 1, 2), kRate);
  import_into(project(), {.paths = {at("later.wav")}}, {});
  EXPECT_EQ(recording_subject(project(), folded, id_of("later")).fold, std::nullopt);
  const RunRecording second = seen(folded, [](const RunRecording& item) { return item.held_out->fold == 1; });
  label("later", second.speaker, LabelSource::Person, "speaker");
  EXPECT_EQ(recording_subject(project(), folded, id_of("later")).fold, 1U);
  // Two speakers of different folds turn out to be one.
  label(seen(folded, [](const RunRecording& item) { return item.held_out->fold == 0; }).name, second.speaker,
        LabelSource::Person, "speaker");
  EXPECT_THAT(refusal(folded, "later"), HasSubstr("was kept from the speaker of later"));
}

TEST_F(Explaining, ItIsCachedCanBeStoppedAndNamesMissingWeights) {
  make({.speakers_per_class = 3, .seconds = 2});
  const isogloss::Run made = run({.model = "knn", .folds = 2});
  const Subject subject = spliced(made);
  std::stop_source stop;
  const Monitor stopping{stop.get_token(), [&](const std::string&, double) { stop.request_stop(); }};
  EXPECT_THROW(explain(project(), made, subject, stopping), Cancelled);
  const Evidence first = explain(project(), made, subject, {});
  std::filesystem::remove(at("spliced.wav"));
  const Evidence again = explain(project(), made, subject, {});
  EXPECT_EQ(again.telling({0}, 3), first.telling({0}, 3));
  EXPECT_EQ(again.course.back().probabilities, first.course.back().probabilities);
  std::filesystem::remove(weights_file(project(), made, 1));
  EXPECT_THAT(error_of([&] { explain(project(), made, subject, {}); }), HasSubstr("weights of run 1 are missing"));
}

TEST_F(Explaining, ALongRecordingIsFollowedAcrossPiecesWithoutWhatIsLeftOut) {
  make({.speakers_per_class = 3, .seconds = 2});
  write_wav(at("long.wav"), glides(true, 9, 1, 100), kRate);
  for (const char* model : {"whisper-tiny", "mfcc-cnn"}) {
    SCOPED_TRACE(model);
    const isogloss::Run made = run({.model = model, .folds = 2, .epochs = 1});
    Subject subject = file_subject(project(), made, at("long.wav"), {});
    subject.fold = 0;
    subject.excerpt.source.spans = {{from_seconds(5), from_seconds(50)}, {from_seconds(70), from_seconds(100)}};
    const Evidence evidence = explain(project(), made, subject, {});
    ASSERT_EQ(evidence.heard.size(), 2U);
    EXPECT_NEAR(to_seconds(evidence.heard[1].start), 70, 0.2);
    std::vector<double> steps;
    for (std::size_t index = 1; index + 1 < evidence.course.size(); ++index)
      steps.push_back(to_seconds(evidence.course[index].time - evidence.course[index - 1].time));
    std::ranges::sort(steps);
    EXPECT_GT(steps.front(), 0.35);
    EXPECT_LT(steps[steps.size() - 2], 1);
    EXPECT_NEAR(steps.back(), 20.6, 0.4);
    EXPECT_GT(to_seconds(evidence.course.back().time), 96);
  }
}

TEST(BandStop, RemovesItsBandAndLeavesTheRestInPlace) {
  for (const double hz : {500, 1200, 3000}) {
    const std::vector<float> tone = sine(hz, 0.5);
    const std::vector<float> rest = stop_band(tone, kRate, 1000, 1400);
    for (std::size_t index = 2000; index < 2100; ++index) ASSERT_NEAR(rest[index], hz == 1200 ? 0 : tone[index], 3e-4);
  }
}

}  // namespace
}  // namespace isogloss::test
