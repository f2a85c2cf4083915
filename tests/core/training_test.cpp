#include <set>

#include "core/audio/wav_writer.h"
#include "core/jobs/disputes.h"
#include "core/jobs/estimate.h"
#include "core/jobs/import.h"
#include "core/jobs/predict.h"
#include "core/jobs/staleness.h"
#include "core/models/presets.h"
#include "core/project/suggestion_store.h"
#include "tests/core/training_fixture.h"

namespace isogloss::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Settings under which a model should learn the glides.
struct Lesson {
  TrainRequest request;

  friend std::ostream& operator<<(std::ostream& out, const Lesson& lesson) { return out << lesson.request.model; }
};

class EachModel : public Training, public testing::WithParamInterface<Lesson> {};

TEST_P(EachModel, LearnsATuneAndPredictsItForNewSpeakers) {
  make({.speakers_per_class = 10, .takes = 2, .seconds = 4});
  const isogloss::Run made = run(GetParam().request);
  EXPECT_GE(made.evaluation.scores.accuracy, 0.9);
  EXPECT_TRUE(made.evaluation.better_than_chance());
  EXPECT_GT(made.chunks_trained, 0);
  EXPECT_TRUE(load_curves(project(), made.id).back().validation);

  write_wav(at("new/falling.wav"), glides(false, 50, 1, 5), kRate);
  write_wav(at("new/rising.wav"), glides(true, 51, 1, 5), kRate);
  const auto predictions = predict_files(project(), load_run(project(), made.id), std::array{at("new")}, monitor());
  ASSERT_EQ(predictions.size(), 2U);
  for (const Prediction& item : predictions) {
    EXPECT_EQ(made.classes[item.predicted], item.name);
    EXPECT_NEAR(item.probabilities[0] + item.probabilities[1], 1, 1e-5);
  }
}

TEST_P(EachModel, RunsOnThreeSpeakersAClassOfVeryShortSoundsAndRepeatsItself) {
  make({.speakers_per_class = 3, .seconds = 0.3});
  write_wav(at("audio/rising-1-1.wav"), sine(500, 0.002), kRate);
  TrainRequest request{.model = GetParam().request.model, .epochs = 2};
  const isogloss::Run first = run(request);
  EXPECT_EQ(probabilities(first).size(), 6U);
  EXPECT_EQ(probabilities(run(request)), probabilities(first));
  request.seed = 2;
  EXPECT_NE(probabilities(run(request)), probabilities(first));
  if (!find_model(request.model).is_pretrained()) {
    EXPECT_THAT(warnings(), HasSubstr("fixed number of epochs (2)"));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Models, EachModel,
    testing::Values(Lesson{{.model = "mfcc-cnn", .folds = 2, .epochs = 60, .batch_size = 8}},
                    Lesson{{.model = "cnn-3x3", .folds = 2, .epochs = 12, .batch_size = 8, .learning_rate = 1e-4}},
                    Lesson{{.model = "cnn-resnext", .folds = 2, .segment_frames = 40, .epochs = 6, .batch_size = 16}},
                    Lesson{{.model = "cnn-rnn", .folds = 2, .segment_frames = 40, .epochs = 30, .batch_size = 8}},
                    Lesson{{.model = "tdnn", .folds = 2, .epochs = 60}},
                    Lesson{{.model = "whisper-tiny", .folds = 2}}));

TEST_F(Training, ResnextKeepsLearningAtThePapersSizeAndRate) {
  make({.speakers_per_class = 8, .seconds = 7});
  const isogloss::Run made = run({.model = "cnn-resnext", .folds = 1, .epochs = 8, .batch_size = 4});
  const auto curves = load_curves(project(), made.id);
  // Units that are pushed far below zero show first as a loss in the tens, and then as one stuck at ln 2.
  EXPECT_LT(std::ranges::max(curves, {}, [](const CurvePoint& point) { return point.training.loss; }).training.loss, 3);
  EXPECT_LT(curves.back().training.loss, 0.3);
}

TEST_F(Training, KnnTellsFramesApartByTheirSpectrum) {
  make({.speakers_per_class = 5, .seconds = 0.5});
  for (int speaker = 1; speaker <= 5; ++speaker) {
    write_wav(at("audio/rising-" + std::to_string(speaker) + "-1.wav"), sine(1500 + 9 * speaker, 1), kRate);
  }
  const isogloss::Run made = run({.model = "knn"});
  EXPECT_GE(made.evaluation.scores.accuracy, 0.9);
  EXPECT_EQ(predict_files(project(), made, std::array{at("audio/rising-1-1.wav")}, {}).at(0).predicted, 1U);
}

TEST_F(Training, TheDarePapersRuleWatchesTrainingAccuracyAndHoldsNobodyOut) {
  make({.speakers_per_class = 10, .seconds = 2});
  TrainRequest request = std::ranges::find(all_presets(), "dare", &Preset::name)->request;
  request.epochs = 5000;
  const isogloss::Run made = run(request);
  const auto curves = load_curves(project(), made.id);
  double best = -1;
  double best_epoch = 0;
  for (const CurvePoint& point : curves) {
    EXPECT_FALSE(point.validation);
    if (point.training.accuracy > best + 0.005)
      std::tie(best, best_epoch) = std::tuple(point.training.accuracy, point.epoch);
  }
  EXPECT_EQ(curves.back().epoch, best_epoch + 10);
  EXPECT_EQ(made.chunks_trained, 18 * std::ssize(curves));
}

TEST_F(Training, SilenceRemovalNoisyCopiesAndSegmentLengthChangeWhatIsTrainedOn) {
  make({.speakers_per_class = 4, .seconds = 5.8});
  const auto chunks = [&](TrainRequest request) {
    std::tie(request.model, request.folds, request.epochs) = std::tuple("mfcc-cnn", 2, 1);
    return run(request).chunks_trained / 8;
  };
  EXPECT_EQ(chunks({}), 5);
  EXPECT_EQ(chunks({.segment_frames = 30}), 9);
  EXPECT_EQ(chunks({.noise_db = 20}), 10);
  EXPECT_THAT(chunks({.remove_silence = true}), testing::AnyOf(3, 4));
}

TEST_F(Training, TheBackgroundFilterSaysWhomItSetAside) {
  make({.speakers_per_class = 4, .seconds = 2});
  auto accompanied = noise(5, 0.05F, 1);
  std::ranges::transform(glides(true, 1, 1, 3), accompanied, accompanied.begin(), std::plus());
  write_wav(at("audio/rising-1-1.wav"), accompanied, kRate);
  const isogloss::Run made = run({.model = "knn", .background_filter = true});
  ASSERT_EQ(made.set_aside.size(), 1U);
  EXPECT_EQ(made.set_aside[0].name, "rising-1-1");
  EXPECT_THAT(made.set_aside[0].reason, HasSubstr("above the limit of 4%"));
  EXPECT_EQ(probabilities(made).size(), 7U);
  EXPECT_FALSE(is_stale(load_corpus(project()), {}, made));
}

class SeveralFields : public Training, public testing::WithParamInterface<std::string> {};

TEST_P(SeveralFields, EachGetsARunThatPredictsItsOwn) {
  make({.speakers_per_class = 12, .seconds = 2});
  add_field(project(), "room");
  for (const std::string tune : {"rising", "falling"}) {
    for (unsigned speaker = 1; speaker <= 12; ++speaker) {
      const std::string name = tune + "-" + std::to_string(speaker) + "-1";
      auto samples = glides(tune == "rising", speaker, 1, 2);
      if (speaker % 2 == 0) std::ranges::transform(samples, noise(2, 0.1F, speaker), samples.begin(), std::plus());
      write_wav(at("audio/" + name + ".wav"), samples, kRate);
      if (speaker > 1) label(name, speaker % 2 == 0 ? "noisy" : "quiet", LabelSource::Table, "room");
    }
  }
  run({.model = GetParam(), .also = {"room"}, .folds = 2, .epochs = 60, .batch_size = 8});
  const auto runs = load_runs(project());
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_THAT(runs[1].classes, testing::ElementsAre("noisy", "quiet"));
  EXPECT_EQ(runs[1].evaluation.speakers, 22U);
  for (const auto& made : runs) EXPECT_GE(made.evaluation.scores.accuracy, 0.85) << made.request.label;
  EXPECT_EQ(predict_files(project(), runs[1], std::array{at("audio/falling-1-1.wav")}, {}).at(0).predicted, 1U);
}

INSTANTIATE_TEST_SUITE_P(Models, SeveralFields, testing::Values("tdnn", "whisper-tiny"));

TEST_F(Training, OneVowelOfTimitTellsTheSexes) {
  SKIP_WITHOUT_DATA();
  Project timit = Project::open_or_create(at("timit.isogloss"));
  import_into(timit, {.paths = {real_data("timit")}, .table = real_data("timit/recordings.csv")}, {});
  const FieldId sex = add_field(timit, "sex");
  const Corpus corpus = load_corpus(timit);
  std::vector<LabelEdit> edits;
  edits.reserve(corpus.recordings.size());
  for (const Recording& recording : corpus.recordings)
    edits.push_back({recording.id, sex, Label{corpus.speaker_of(recording).substr(0, 1)}});
  save_labels(timit, edits);

  const auto made = train(timit, {.label = "sex", .model = "knn", .tier = "phones", .texts = {"iy"}}, {});
  EXPECT_TRUE(made.evaluation.better_than_chance());
  std::map<std::string, std::size_t> fold_of_speaker;
  for (const RunRecording& item : load_run_recordings(timit, made.id)) {
    EXPECT_EQ(fold_of_speaker.emplace(item.speaker, item.held_out->fold).first->second, item.held_out->fold);
    Ticks vowels{};
    const auto tiers = load_tiers(timit, item.id);
    for (const Annotation& phone : std::ranges::find(tiers, "phones", &Tier::name)->annotations)
      vowels += phone.text == "iy" ? phone.span.length() : Ticks{};
    EXPECT_EQ((Passage{corpus.find(item.id), item.spans}.duration()), vowels);
  }
  EXPECT_EQ(fold_of_speaker.size(), 16U);
}

TEST_F(Training, StopsEarlyOnValidationSpeakers) {
  make({.speakers_per_class = 12, .seconds = 2});
  const isogloss::Run made = run({.model = "mfcc-cnn", .folds = 1, .epochs = 5000, .learning_rate = 5});
  const auto curves = load_curves(project(), made.id);
  const auto best =
      std::ranges::min_element(curves, {}, [](const CurvePoint& point) { return point.validation->loss; });
  EXPECT_EQ(curves.back().epoch, best->epoch + 10);
  EXPECT_EQ(probabilities(made).size(), 2U);
}

TEST_F(Training, SaysWhatToDoAboutLabelsThatCannotWork) {
  make({.speakers_per_class = 3, .seconds = 0.5});
  EXPECT_THAT(error_of([&] { run({.label = "tone"}); }), HasSubstr("It has tune and speaker"));
  EXPECT_THAT(error_of([&] { run({.classes = {"Rising"}}); }), HasSubstr("only “rising”"));
  EXPECT_THAT(error_of([&] { run({.classes = {"rising", "level"}}); }), HasSubstr("“level”"));
  EXPECT_THAT(error_of([&] { run({.fold_field = "tune"}); }), HasSubstr("leaves no speaker of “rising”"));
  label("rising-1-1", "");
  EXPECT_THAT(error_of([&] { run({}); }), AllOf(HasSubstr("at least 3 speakers"), HasSubstr("“rising” has 2")));
}

TEST_F(Training, RefusesFoldsThatSplitASpeaker) {
  make({.speakers_per_class = 3, .takes = 2, .seconds = 0.5});
  add_field(project(), "take");
  for (const Recording& recording : load_corpus(project()).recordings)
    label(recording.name, {recording.name.back()}, LabelSource::Table, "take");
  EXPECT_THAT(error_of([&] { run({.fold_field = "take"}); }), HasSubstr("splits the speaker falling-1"));
}

TEST_F(Training, KeepsCopiesOfAFileOnOneSide) {
  make({.speakers_per_class = 5, .seconds = 0.5});
  std::filesystem::copy_file(at("audio/rising-1-1.wav"), at("audio/twin.wav"));
  import_into(project(), {.paths = {at("audio")}}, {});
  label("twin", "rising");
  const Corpus corpus = load_corpus(project());
  const Cohort cohort = select_cohort(corpus, {}, {.label = "tune"});
  EXPECT_EQ(cohort.cases.back().speaker, cohort.cases[5].speaker);
  EXPECT_THAT(cohort.notes, testing::Contains(HasSubstr("twin = rising-1-1")));
}

TEST_F(Training, LeavesOutSilenceAndNeverTestsOnASuggestion) {
  make({.speakers_per_class = 5, .seconds = 0.5});
  write_wav(at("audio/rising-1-1.wav"), std::vector<float>(kRate), kRate);
  import_into(project(), {.paths = {at("audio")}}, {});
  label("falling-1-1", "falling", LabelSource::Model);
  const auto seen = load_run_recordings(project(), quick_run().id);
  ASSERT_EQ(seen.size(), 9U);
  for (const RunRecording& item : seen) EXPECT_EQ(item.held_out.has_value(), item.name != "falling-1-1") << item.name;
  EXPECT_THAT(warnings(), HasSubstr("Left out as silent: 1 recording"));
}

TEST_F(Training, OnIntervalsHearsOnlyThem) {
  make({.speakers_per_class = 4, .seconds = 6});
  for (const Recording& recording : load_corpus(project()).recordings) {
    Tier tier{.recording = recording.id,
              .annotations = {{.span = {from_seconds(0.15), from_seconds(0.2)}, .text = "a"},
                              {.span = {from_seconds(1), from_seconds(6)}, .text = "b"}}};
    add_tier(project(), tier);
  }
  // 50 ms is padded to one segment, where the whole recording has five.
  const isogloss::Run made = run({.model = "mfcc-cnn", .texts = {"a"}, .folds = 2, .epochs = 1});
  EXPECT_EQ(made.chunks_trained, 8);
  EXPECT_EQ(probabilities(made).size(), 8U);
  EXPECT_EQ(run({.model = "mfcc-cnn", .folds = 2, .epochs = 1}).chunks_trained, 40);

  const isogloss::Run by_text =
      run({.label = "regions", .model = "mfcc-cnn", .label_is_tier = true, .folds = 2, .epochs = 1});
  EXPECT_THAT(by_text.classes, testing::ElementsAre("a", "b"));
  EXPECT_EQ(by_text.evaluation.speakers, 8U);
  EXPECT_EQ(by_text.chunks_trained, 8 * (1 + 4));
}

TEST_F(Training, ABrokenLossOrAStopStoresNothing) {
  make({.speakers_per_class = 3, .seconds = 2});
  EXPECT_THAT(error_of([&] { run({.model = "mfcc-cnn", .epochs = 5, .learning_rate = 1e30}); }),
              HasSubstr("Lower the learning rate"));
  std::stop_source source;
  EXPECT_THROW(train(project(), {.label = "tune", .model = "mfcc-cnn"}, {.stop = source.get_token()},
                     [&](const CurvePoint& point) {
                       if (point.fold == 1) source.request_stop();
                     }),
               Cancelled);
  EXPECT_TRUE(load_runs(project()).empty());
  EXPECT_TRUE(std::filesystem::is_empty(project().side_folder()));
}

TEST_F(Training, ChangedAudioIsNotTakenFromTheCache) {
  make({.speakers_per_class = 3, .seconds = 2});
  const auto before = probabilities(quick_run());
  write_wav(at("audio/rising-1-1.wav"), noise(3, 0.5F, 1), kRate);
  EXPECT_NE(probabilities(quick_run()), before);
  std::filesystem::remove(at("audio/rising-1-1.wav"));
  EXPECT_THAT(error_of([&] { quick_run(); }), HasSubstr("rising-1-1 is no longer at"));
}

TEST_F(Training, ARunIsStaleWhileItsLabelsDiffer) {
  make({.speakers_per_class = 4, .seconds = 0.5});
  const isogloss::Run made = quick_run();
  const auto stale = [&] { return is_stale(load_corpus(project()), {}, made); };
  add_field(project(), "note");
  label("rising-1-1", "hoarse", LabelSource::Person, "note");
  EXPECT_FALSE(stale());
  label("rising-1-1", "falling");
  EXPECT_TRUE(stale());
  label("rising-1-1", "rising");
  EXPECT_FALSE(stale());
  label("rising-1-1", "rising-2", LabelSource::Person, "speaker");
  EXPECT_TRUE(stale());
}

TEST_F(Training, SuggestsMissingLabelsAndDisputesASlip) {
  make({.speakers_per_class = 25, .seconds = 2});
  label("rising-1-1", "");
  label("falling-1-1", "");
  label("rising-2-1", "falling");
  const isogloss::Run made = run({.model = "whisper-tiny"});
  const auto disputes = find_disputes(project(), load_corpus(project()), made);
  ASSERT_EQ(disputes.size(), 1U);
  EXPECT_EQ(disputes[0].name, "rising-2-1");

  suggest_labels(project(), made, monitor());
  const auto open = load_open_suggestions(project(), made.field);
  ASSERT_EQ(open.size(), 2U);
  EXPECT_LE(open[0].probability, open[1].probability);
  for (const Suggestion& item : open)
    EXPECT_EQ(item.value, item.recording == id_of("rising-1-1") ? "rising" : "falling");
  EXPECT_EQ(load_corpus(project()).find(open[0].recording)->value(made.field), "");
  set_rejected(project(), open[0], true);
  suggest_labels(project(), made, monitor());
  EXPECT_EQ(load_open_suggestions(project(), made.field).size(), 1U);
}

TEST_F(Training, EncodesOnceAndRefusesOtherWeights) {
  make({.speakers_per_class = 4, .seconds = 1});
  TrainRequest request{.label = "tune", .model = "whisper-tiny", .encoder_folder = write_tiny_whisper(at("encoder"))};
  const Corpus corpus = load_corpus(project());
  const auto estimate = [&] { return estimate_training(plan_training(corpus, {}, request), request, 1).seconds; };
  const double cold_seconds = estimate();
  const isogloss::Run made = train(project(), request, {});
  EXPECT_LT(estimate(), cold_seconds);

  label("rising-1-1", "falling");
  std::set<std::string> stages;
  train(project(), request, {.on_progress = [&](const std::string& stage, double) { stages.insert(stage); }});
  EXPECT_THAT(stages, testing::ElementsAre("Checking the audio", "Listening to the backgrounds",
                                           "Looking for shortcuts", "Looking in the cache", "Training"));

  write_tiny_whisper(at("encoder"), 2);
  EXPECT_THAT(error_of([&] { predict_files(project(), made, std::array{at("audio")}, {}); }),
              HasSubstr("not those that the run was trained with"));
}

TEST_F(Training, WithoutItsWeightsARunStillShowsButCannotPredict) {
  make({.speakers_per_class = 3, .seconds = 0.5});
  const isogloss::Run made = quick_run();
  std::filesystem::remove_all(project().side_folder());
  EXPECT_EQ(load_run(project(), made.id).evaluation.confusion, made.evaluation.confusion);
  EXPECT_THAT(error_of([&] { predict_files(project(), made, std::array{at("audio")}, {}); }),
              HasSubstr("weights of run 1 are missing"));
}

}  // namespace
}  // namespace isogloss::test
