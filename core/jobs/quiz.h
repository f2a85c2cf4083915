#pragma once

// People against a model, on speakers whom neither has heard.

#include "core/jobs/scoring.h"

namespace isogloss {

/// Those of the run's held-out recordings whose audio can be played.
std::vector<RunRecording> playable_held_out(const RunResults& results, const Corpus& corpus);

struct Question {
  /// Held out, so it has the model's answer.
  RunRecording recording;
  /// How many people chose each class. Empty until they have answered.
  std::vector<std::size_t> hands;

  /// None if several classes have the most hands, or there is no answer.
  std::optional<std::size_t> favourite() const;
};

struct Quiz {
  std::vector<std::string> classes;
  /// Each of another speaker.
  std::vector<Question> questions;
  /// To hear beforehand: for each class, a speaker who is in no question, if there is one.
  std::vector<std::optional<RunRecording>> examples;
};

/// At most `length` questions, drawn whatever the model answered. Classes come about equally often, but not so exactly
/// that the last answers follow from the first. Throws advice if no speaker can be played.
Quiz draw_quiz(const RunResults& results, const Corpus& corpus, std::size_t length, std::uint32_t seed);

/// Of the questions that were answered, and no others.
struct QuizScore {
  /// Counts hands.
  Confusion people;
  Confusion model;
  std::size_t answered = 0;
  /// Questions in which the true class had more hands than any other.
  std::size_t people_right = 0;
  std::size_t model_right = 0;
};

QuizScore score_quiz(const Quiz& quiz);

}  // namespace isogloss
