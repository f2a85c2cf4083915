#pragma once

#include <functional>
#include <vector>

#include "core/audio/stream.h"
#include "core/features/encoder.h"
#include "core/features/front_end.h"

namespace isogloss {

/// Up to half a minute of what a model pools over time.
struct HeardPiece {
  /// The features, or each of an encoder's pooled layers, with one row a frame. Pauses may be left out.
  std::vector<Matrix> layers;
  /// Of each frame, in the recording.
  std::vector<Ticks> times;
  Ticks hop{};
  /// The same frames, had there been nothing to learn between two frequencies. It works only within the sink.
  std::function<std::vector<Matrix>(double lowest_hz, double highest_hz)> without_band;
};

/// Gives `sink` the pieces that overlap `wanted`, in order. `encoder` is needed only for encoder statistics.
void give_pieces(const FrontEnd& front_end, const AudioSource& source, const Encoder* encoder, TimeSpan wanted,
                 const std::stop_token& stop, const std::function<void(const HeardPiece&)>& sink);

Matrix slice_rows(const Matrix& frames, std::size_t first, std::size_t count);

}  // namespace isogloss
