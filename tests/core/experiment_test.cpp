#include "core/jobs/classes.h"
#include "core/jobs/merge_runs.h"
#include "core/jobs/methods_text.h"
#include "core/jobs/predict.h"
#include "core/jobs/scoring.h"
#include "core/jobs/sweep.h"
#include "tests/core/training_fixture.h"

namespace isogloss::test {
namespace {

using Experiments = Training;
using testing::ElementsAre;
using testing::HasSubstr;

Corpus dialect_corpus() {
  Corpus corpus{.fields = {{FieldId{1}, "accent"}, {FieldId{2}, "detail"}, {FieldId{3}, "age"}}};
  for (const auto& [accent, detail, age] : {std::tuple{"South", "Inland", "29"},
                                            {"South", "Coastal", "30"},
                                            {"North", "North", "50,5"},
                                            {"West > Rockies", "", "old"}}) {
    corpus.recordings.push_back({.labels = {{FieldId{1}, {accent}}, {FieldId{2}, {detail}}, {FieldId{3}, {age}}}});
  }
  return corpus;
}

std::vector<std::string> class_names(const TrainRequest& request, FieldId field = FieldId{1}) {
  const Corpus corpus = dialect_corpus();
  std::vector<std::string> names;
  for (const LabelledPassage& item : label_passages(corpus, {}, field, request)) names.push_back(item.name);
  return names;
}

TEST(Classes, AreSplitMergedAndBandedForARun) {
  EXPECT_THAT(class_names({.sub_label = "detail"}),
              ElementsAre("South > Inland", "South > Coastal", "North", "West > Rockies"));
  EXPECT_THAT(class_names({.sub_label = "detail", .split = {"south"}}),
              ElementsAre("South > Inland", "South > Coastal", "North", "West"));
  EXPECT_THAT(class_names({.parents_only = true, .merge = {{"North", "West"}}}),
              ElementsAre("South", "South", "North + West", "North + West"));
  EXPECT_THAT(class_names({.bands = {30, 50}}, FieldId{3}), ElementsAre("under 30", "30 to under 50", "50 and over"));
}

TEST(Scoring, CountsChunksRecordingsSpeakersAndParents) {
  const RunResults results{{"North", "South > Coastal", "South > Inland"},
                           {{.speaker_number = 0, .truth = 1, .held_out = HeldOut{0, 0, {0.4F, 0.3F, 0.3F}, {3, 2, 0}}},
                            {.speaker_number = 0, .truth = 1, .held_out = HeldOut{0, 1, {0.1F, 0.8F, 0.1F}, {0, 4, 1}}},
                            {.speaker_number = 1, .truth = 0}}};
  const auto row = [](const RunResults& scored, Unit unit) {
    return evaluate(outcomes_of(scored.recordings, unit), scored.classes.size(), 1).confusion[1];
  };
  EXPECT_THAT(row(results, Unit::Chunk), ElementsAre(3, 6, 1));
  EXPECT_THAT(row(results, Unit::Recording), ElementsAre(1, 1, 0));
  EXPECT_THAT(row(results, Unit::Speaker), ElementsAre(0, 1, 0));
  EXPECT_THAT(roll_up(results).classes, ElementsAre("North", "South"));
  EXPECT_THAT(row(roll_up(results), Unit::Recording), ElementsAre(0, 2));
}

TEST(Scoring, ComparesOnlyWhatBothRunsTestedAndMatchesClassesByName) {
  const auto tested = [](std::int64_t id, std::size_t truth, std::size_t predicted) {
    return RunRecording{.id = RecordingId{id},
                        .speaker_number = static_cast<std::size_t>(id),
                        .truth = truth,
                        .held_out = HeldOut{.predicted = predicted}};
  };
  const RunResults first{{"a", "b", "c"}, {tested(1, 0, 0), tested(2, 1, 0), tested(3, 2, 2)}};
  const Comparison comparison = compare_runs(first, {{"b", "c"}, {tested(2, 0, 0), tested(3, 1, 1), tested(4, 1, 0)}});
  EXPECT_EQ(comparison.recordings, 2U);
  EXPECT_EQ(std::pair(comparison.first.scores.accuracy, comparison.second.scores.accuracy), std::pair(0.5, 1.0));
  EXPECT_THAT(comparison.verdict(RunId{1}, RunId{2}), HasSubstr("cannot be told from"));
  EXPECT_THAT(error_of([&] { compare_runs(first, {{"x"}, {tested(1, 0, 0)}}); }), HasSubstr("cannot be compared"));
}

TEST_F(Experiments, ScoresByFieldAddUpAndTheMethodsSayWhatWasDone) {
  make({.speakers_per_class = 4, .takes = 2, .seconds = 1});
  add_field(project(), "take");
  for (const Recording& recording : load_corpus(project()).recordings)
    label(recording.name, {recording.name.back()}, LabelSource::Table, "take");
  const isogloss::Run made = run({.model = "mfcc-cnn", .noise_db = 15, .folds = 2, .epochs = 2, .seed = 9});
  const Corpus corpus = load_corpus(project());
  const RunResults results = load_results(project(), made);
  const auto groups = score_by_field(results, corpus, corpus.field("take").id, 1);
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_DOUBLE_EQ((groups[0].evaluation.scores.accuracy + groups[1].evaluation.scores.accuracy) / 2,
                   made.evaluation.scores.accuracy);
  EXPECT_THAT(methods_paragraph(made, results.recordings),
              testing::AllOf(HasSubstr("16 recordings by 8 speakers"), HasSubstr("15 dB"), HasSubstr("2-fold"),
                             HasSubstr("seed 9")));
}

TEST_F(Experiments, SettingsThatMakeNoSenseAreNamed) {
  make({.speakers_per_class = 3, .seconds = 0.2});
  EXPECT_THAT(error_of([] { parse_axis("bach-size=1,2"); }), HasSubstr("no setting “bach_size”"));
  EXPECT_THAT(error_of([] { parse_axis("batch-size=big"); }), HasSubstr("cannot be \"big\""));
  EXPECT_THAT(error_of([] { parse_axis("stopping=never"); }), HasSubstr("cannot be \"never\""));
  EXPECT_THAT(error_of([&] { read_experiment(write("r.json", "{\"request\": ")); }), HasSubstr("r.json"));
  EXPECT_THAT(error_of([&] { run({.merge = {{"rising", "level"}}}); }), HasSubstr("no class “level”"));
  EXPECT_THAT(error_of([&] {
                run_experiment(project(), {.request = {.label = "tune"}, .axes = {parse_axis("batch-size=8,-1")}}, {});
              }),
              HasSubstr("With -1"));
  EXPECT_TRUE(load_runs(project()).empty());
}

Experiment small_sweep() {
  return {.request = {.label = "tune", .model = "mfcc-cnn", .folds = 2, .epochs = 2},
          .axes = {parse_axis("segment-frames=30, 50"), parse_axis("seed=1,2")}};
}

TEST_F(Experiments, ASweepGoesOnAfterARestartAndRedoesOnlyWhatIsStale) {
  make({.speakers_per_class = 4, .seconds = 1});
  std::stop_source source;
  const auto stop_after_two = [&] {
    if (load_runs(project()).size() == 2) source.request_stop();
  };
  EXPECT_THROW(run_experiment(project(), small_sweep(), {.stop = source.get_token()}, stop_after_two), Cancelled);

  Project reopened = Project::open(project().path());
  const Experiment stored = load_experiments(reopened).at(0);
  run_experiment(reopened, stored, {});
  EXPECT_EQ(load_runs(reopened).size(), 4U);
  EXPECT_EQ(load_experiments(reopened).size(), 1U);
  const auto trials = list_trials(reopened, stored);
  EXPECT_EQ(std::tuple(trials[2].name(), trials[2].run->request.segment_frames, trials[2].run->request.seed),
            std::tuple("50, 1", 50, 1));
  label("rising-1-1", "falling");
  EXPECT_FALSE(list_trials(reopened, stored)[0].run);
}

TEST_F(Experiments, TheWinnerIsPickedOnValidationSpeakersNotOnTestScores) {
  make({.speakers_per_class = 10, .seconds = 2});
  const Experiment experiment{.request = {.label = "tune", .model = "mfcc-cnn", .folds = 2, .batch_size = 4},
                              .axes = {parse_axis("epochs=1,40")}};
  run_experiment(project(), experiment, {});
  auto trials = list_trials(project(), experiment);
  ASSERT_GT(trials[1].run->evaluation.scores.macro_f1, trials[0].run->evaluation.scores.macro_f1);
  for (FoldSummary& fold : trials[0].run->folds) fold.validation_macro_f1 = 2;
  const Winner winner = pick_winner(project(), trials).winner.value();
  EXPECT_THAT(winner.picks, ElementsAre(0, 0));
  EXPECT_EQ(winner.evaluation.confusion, trials[0].run->evaluation.confusion);
  trials[0].run->folds[0].validation_macro_f1.reset();
  EXPECT_FALSE(pick_winner(project(), trials).winner);
}

TEST_F(Experiments, ARequestRunsOnAnotherCopyAndItsRunsComeBack) {
  make({.speakers_per_class = 4, .seconds = 1});
  write_experiment(at("request.json"), small_sweep());
  Project server = make_glide_project(at("server"), {.speakers_per_class = 4, .seconds = 1});
  run_experiment(server, read_experiment(at("request.json")), {});
  quick_run();

  EXPECT_EQ(merge_runs(project(), server.path(), monitor()), 4U);
  EXPECT_EQ(merge_runs(project(), server.path(), monitor()), 0U);
  const auto trials = list_trials(project(), load_experiments(project()).at(0));
  ASSERT_TRUE(std::ranges::all_of(trials, [](const Trial& trial) { return trial.run.has_value(); }));
  const std::array file{at("audio/rising-1-1.wav")};
  const auto expected = predict_files(server, load_runs(server).back(), file, {}).at(0).probabilities;
  std::filesystem::remove_all(at("server"));
  EXPECT_EQ(predict_files(project(), *trials.back().run, file, {}).at(0).probabilities, expected);
}

}  // namespace
}  // namespace isogloss::test
