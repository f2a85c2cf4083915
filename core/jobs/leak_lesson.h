#pragma once

// Why splits are by speaker: one simple model, scored the wrong way and the right way. Nothing is stored.

#include "core/base/monitor.h"
#include "core/eval/evaluation.h"
#include "core/project/project.h"

namespace isogloss {

/// From a test on voices that were heard in training. It is no `Evaluation`, so no run, report or figure can hold it.
struct LeakyScore {
  double balanced_accuracy = 0;
};

struct TwoScores {
  LeakyScore at_random;
  Evaluation by_speaker;
};

struct LeakLesson {
  std::vector<std::string> classes;
  std::size_t chunks = 0;
  TwoScores true_labels;
  /// With the labels dealt to the speakers at random, so that there is nothing to learn.
  TwoScores shuffled_labels;
  /// In the random split: the share of test chunks whose nearest training chunk was their own speaker's.
  double own_speaker_share = 0;
  bool synthetic = false;

  /// The balanced accuracy of guessing.
  double chance() const { return 1.0 / static_cast<double>(classes.size()); }
};

/// Each one-second chunk gets the label of the training chunk that sounds most like it. To take seconds on any corpus,
/// it hears the start of at most 200 recordings of the ten largest classes. Throws advice if the labels are too few.
LeakLesson teach_leak(const Project& project, const std::string& label, std::uint32_t seed, const Monitor& monitor);

}  // namespace isogloss
