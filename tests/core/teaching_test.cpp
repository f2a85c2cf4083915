#include <fmt/core.h>

#include <set>

#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/eval/nearest_rows.h"
#include "core/jobs/import.h"
#include "core/jobs/leak_lesson.h"
#include "core/jobs/place_voice.h"
#include "core/jobs/quiz.h"
#include "tests/core/training_fixture.h"

namespace isogloss::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Teaching : public Training {
 protected:
  /// As if a model had heard the two takes of each speaker, and was less sure the higher their number.
  RunResults made_up_results() {
    make({.speakers_per_class = 6, .takes = 2, .seconds = 0.5});
    RunResults results{.classes = {"falling", "rising"}};
    for (const Recording& recording : load_corpus(project()).recordings) {
      const std::size_t truth = recording.name.starts_with("rising") ? 1 : 0;
      const std::size_t number = std::stoul(recording.name.substr(recording.name.find('-') + 1));
      std::vector<float> probabilities(2, 0.1F * static_cast<float>(number));
      probabilities[truth] = 1 - probabilities[truth];
      results.recordings.push_back({.id = recording.id,
                                    .name = recording.name,
                                    .speaker_number = 10 * truth + number,
                                    .truth = truth,
                                    .held_out = HeldOut{0, number < 5 ? truth : 1 - truth, probabilities}});
    }
    return results;
  }

  /// Each speaker is a tone of their own. The labels alternate up the scale, or else divide it in two.
  void make_tones(bool do_labels_alternate) {
    std::string table = "file,group,speaker\n";
    for (unsigned speaker = 0; speaker < 20; ++speaker) {
      const bool is_first = do_labels_alternate ? speaker % 2 == 0 : speaker < 10;
      const double hz = do_labels_alternate ? 300 + 150 * speaker : (is_first ? 400 : 2400) + 5 * speaker;
      std::vector<float> samples = noise(6, 0.01F, speaker);
      std::ranges::transform(samples, sine(hz, 6), samples.begin(), std::plus());
      const std::string name = std::to_string(speaker);
      write_wav(at("tones") / (name + ".wav"), samples, kRate);
      table += fmt::format("{0}.wav,{1},{0}\n", name, is_first ? "a" : "b");
    }
    Project tones = Project::open_or_create(at("tones.isogloss"));
    import_into(tones, {.paths = {at("tones")}, .table = write("tones.csv", table)}, {});
  }
};

TEST_F(Teaching, AQuizAsksEachHeldOutSpeakerOnceAndNeverItsExamples) {
  RunResults results = made_up_results();
  for (RunRecording& item : results.recordings) {
    if (item.speaker_number == 1) item.held_out.reset();
    if (item.speaker_number == 12) std::filesystem::remove(at("audio") / (item.name + ".wav"));
  }
  const Corpus corpus = load_corpus(project());
  std::set<std::size_t> rising_counts;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const Quiz quiz = draw_quiz(results, corpus, 4, seed);
    std::set<std::size_t> speakers{1, 12, quiz.examples[0]->speaker_number, quiz.examples[1]->speaker_number};
    std::size_t rising = 0;
    for (const Question& question : quiz.questions) {
      speakers.insert(question.recording.speaker_number);
      rising += question.recording.truth;
    }
    EXPECT_EQ(speakers.size(), 8);
    EXPECT_EQ(quiz.examples[1]->truth, 1);
    EXPECT_EQ(quiz.examples[1]->id, draw_quiz(results, corpus, 7, seed).examples[1]->id);
    rising_counts.insert(rising);
  }
  EXPECT_THAT(rising_counts, ElementsAre(1, 2, 3));
  EXPECT_EQ(draw_quiz(results, corpus, 50, 1).questions.size(), 8);
  std::filesystem::remove_all(at("audio"));
  EXPECT_THAT(error_of([&] { draw_quiz(results, corpus, 4, 1); }), HasSubstr("Find moved audio"));
}

TEST_F(Teaching, PeopleAndModelAreScoredOnTheAnsweredQuestionsAlone) {
  const auto question = [](std::size_t truth, std::size_t predicted, std::vector<std::size_t> hands) {
    return Question{{.truth = truth, .held_out = HeldOut{.predicted = predicted}}, std::move(hands)};
  };
  const QuizScore score = score_quiz(
      {.classes = {"a", "b"},
       .questions = {question(0, 1, {7, 2}), question(0, 0, {4, 4}), question(1, 1, {5, 1}), question(1, 1, {})}});
  EXPECT_EQ(score.people, (Confusion{{11, 6}, {5, 1}}));
  EXPECT_EQ(score.model, (Confusion{{1, 1}, {0, 1}}));
  EXPECT_EQ(std::tuple(score.answered, score.people_right, score.model_right), std::tuple(3, 1, 2));
}

TEST_F(Teaching, TheNearestSpeakersAreThoseThatTheModelHeardAlike) {
  const RunResults results = made_up_results();
  std::vector<std::size_t> speakers;
  for (const RunRecording& item : nearest_speakers(results, load_corpus(project()), std::array{0.22F, 0.78F}, 3))
    speakers.push_back(item.speaker_number);
  EXPECT_THAT(speakers, ElementsAre(12, 13, 11));
}

TEST_F(Teaching, AVoiceIsPlacedButAnEmptyRoomIsNot) {
  make({.speakers_per_class = 3, .seconds = 1.5});
  const isogloss::Run made = quick_run();
  write_wav(at("room.wav"), noise(3, 0.01F, 1), kRate);
  EXPECT_THAT(error_of([&] { place_voice(project(), made, at("room.wav"), {}); }), HasSubstr("Hardly any speech"));
  const Speech speech = synthesise("I came here by bus this morning, and it was late.", {"gmw/en-US", "f1"});
  write_wav(at("voice.wav"), speech.samples, speech.rate);
  const PlacedVoice voice = place_voice(project(), made, at("voice.wav"), {});
  EXPECT_NEAR(voice.prediction.probabilities.at(0) + voice.prediction.probabilities.at(1), 1, 1e-5);
  EXPECT_EQ(voice.speakers.size(), 5);
}

TEST(NearestRows, AreScaledByTheTrainingRowsAlone) {
  Matrix rows(4, 2);
  std::ranges::copy(std::array{0.0F, 0.0F, 100.0F, 1.0F, 70.0F, 0.1F, 0.0F, 1e4F}, rows.values().begin());
  EXPECT_THAT(nearest_training_rows(rows, {.training = {0, 1}, .test = {2, 3}}), ElementsAre(0, 1));
}

TEST_F(Teaching, TheLessonExposesLabelsThatOnlyTheVoiceGivesAway) {
  make_tones(true);
  const std::string before = read_file(at("tones.isogloss"));
  const LeakLesson lesson = teach_leak(Project::open(at("tones.isogloss")), "group", 1, {});
  EXPECT_EQ(lesson.chunks, 120);
  EXPECT_GT(lesson.own_speaker_share, 0.95);
  for (const TwoScores& scores : {lesson.true_labels, lesson.shuffled_labels}) {
    EXPECT_GT(scores.at_random.balanced_accuracy, 0.95);
    EXPECT_FALSE(scores.by_speaker.better_than_chance());
    EXPECT_EQ(scores.by_speaker.speakers, 20);
  }
  EXPECT_EQ(read_file(at("tones.isogloss")), before);
}

TEST_F(Teaching, TheLessonCreditsLabelsThatCanBeLearnt) {
  make_tones(false);
  const Project tones = Project::open(at("tones.isogloss"));
  const LeakLesson lesson = teach_leak(tones, "group", 1, {});
  EXPECT_GT(lesson.true_labels.by_speaker.scores.balanced_accuracy, 0.95);
  EXPECT_LT(lesson.shuffled_labels.by_speaker.scores.balanced_accuracy, 0.8);
  EXPECT_THAT(error_of([&] { teach_leak(tones, "speaker", 1, {}); }), HasSubstr("two classes of “speaker”"));
}

TEST_F(Teaching, TheLessonPassesOverClassesThatAreTooSmall) {
  make({.speakers_per_class = 4, .seconds = 0.5});
  label("rising-1-1", "level");
  EXPECT_THAT(teach_leak(project(), "tune", 1, {}).classes, ElementsAre("falling", "rising"));
}

}  // namespace
}  // namespace isogloss::test
