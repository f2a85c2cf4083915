#include "core/jobs/quiz.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/random.h"

namespace isogloss {

std::vector<RunRecording> playable_held_out(const RunResults& results, const Corpus& corpus) {
  std::vector<RunRecording> playable;
  std::ranges::copy_if(results.recordings, std::back_inserter(playable), [&](const RunRecording& item) {
    const Recording* recording = corpus.find(item.id);
    std::error_code unreachable;
    return item.held_out && recording != nullptr && std::filesystem::exists(recording->path, unreachable);
  });
  return playable;
}

std::optional<std::size_t> Question::favourite() const {
  const auto most = std::ranges::max_element(hands);
  if (most == hands.end() || std::ranges::count(hands, *most) > 1) return std::nullopt;
  return static_cast<std::size_t>(most - hands.begin());
}

Quiz draw_quiz(const RunResults& results, const Corpus& corpus, std::size_t length, std::uint32_t seed) {
  std::vector<RunRecording> pool = playable_held_out(results, corpus);
  if (pool.empty())
    throw Error(phrase("The audio of this run's test speakers is missing. Use File → Find moved audio."));
  Random random = make_random(seed, Stream::Cohort);
  std::ranges::shuffle(pool, random);
  std::vector<std::vector<const RunRecording*>> speakers(results.classes.size());
  std::set<std::size_t> seen;
  for (const RunRecording& item : pool) {
    if (seen.insert(item.speaker_number).second) speakers[item.truth].push_back(&item);
  }

  Quiz quiz{.classes = results.classes};
  quiz.examples.resize(speakers.size());
  for (std::size_t label = 0; label < speakers.size(); ++label) {
    if (speakers[label].size() < 2) continue;
    quiz.examples[label] = *speakers[label].back();
    speakers[label].pop_back();
  }
  // Whole rounds of the classes, with some to spare that are never asked.
  const std::size_t wanted = length + length / 2;
  for (std::size_t round = 0; round < wanted && quiz.questions.size() < wanted; ++round) {
    for (const auto& of_class : speakers) {
      if (round < of_class.size()) quiz.questions.push_back({.recording = *of_class[round]});
    }
  }
  std::ranges::shuffle(quiz.questions, random);
  quiz.questions.resize(std::min(length, quiz.questions.size()));
  return quiz;
}

QuizScore score_quiz(const Quiz& quiz) {
  QuizScore score{.people = empty_confusion(quiz.classes.size()), .model = empty_confusion(quiz.classes.size())};
  for (const Question& question : quiz.questions) {
    if (question.hands.empty()) continue;
    const std::size_t truth = question.recording.truth;
    const std::size_t predicted = question.recording.held_out->predicted;
    std::ranges::transform(score.people[truth], question.hands, score.people[truth].begin(), std::plus());
    ++score.model[truth][predicted];
    ++score.answered;
    score.people_right += question.favourite() == truth ? 1 : 0;
    score.model_right += predicted == truth ? 1 : 0;
  }
  return score;
}

}  // namespace isogloss
