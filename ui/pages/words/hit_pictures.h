#pragma once

#include <QImage>

#include "core/jobs/word_search.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Small spectrograms of hits, drawn in the background as they come into view.
class HitPictures {
 public:
  /// Gives up any drawing, and chooses one frequency axis for all of these.
  void prepare_for(const Corpus& corpus, std::span<const WordHit> hits);
  /// Null if it is not drawn yet, or could not be read.
  QImage find(const WordHit& hit) const;
  /// Draws those of one recording, and then calls `on_drawn`.
  void draw_missing(const Corpus& corpus, std::span<const WordHit> in_view, const std::function<void()>& on_drawn);

 private:
  std::map<std::tuple<RecordingId, Ticks, Ticks>, QImage> pictures_;
  int rate_ = 0;
  bool is_drawing_ = false;
  LatestTask drawing_;
};

}  // namespace isogloss::ui
