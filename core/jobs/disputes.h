#pragma once

#include "core/project/corpus.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

/// A label that a model which had never heard the speaker is sure is another.
struct Dispute {
  RecordingId recording{};
  std::string name;
  std::string label;
  std::string predicted;
  double probability = 0;
};

/// Surest first. Labels that have been changed since the run are left out.
std::vector<Dispute> find_disputes(const Project& project, const Corpus& corpus, const Run& run);

}  // namespace isogloss
