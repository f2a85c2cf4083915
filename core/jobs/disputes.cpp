#include "core/jobs/disputes.h"

#include <algorithm>

#include "core/project/run_store.h"

namespace isogloss {

std::vector<Dispute> find_disputes(const Project& project, const Corpus& corpus, const Run& run) {
  constexpr float kSure = 0.8F;
  std::vector<Dispute> disputes;
  if (!run.gives_labels()) return disputes;
  for (const RunRecording& seen : load_run_recordings(project, run.id)) {
    const Recording* recording = corpus.find(seen.id);
    const std::string& label = run.classes[seen.truth];
    if (!seen.held_out || recording == nullptr || recording->value(run.field) != label) continue;
    const std::size_t predicted = seen.held_out->predicted;
    const float probability = seen.held_out->probabilities[predicted];
    if (predicted != seen.truth && probability >= kSure) {
      disputes.push_back({seen.id, seen.name, label, run.classes[predicted], probability});
    }
  }
  std::ranges::stable_sort(disputes, std::greater(), &Dispute::probability);
  return disputes;
}

}  // namespace isogloss
