#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/audio/stream.h"
#include "core/base/ticks.h"
#include "core/dsp/mel.h"
#include "core/features/chunking.h"
#include "core/features/front_end.h"

namespace isogloss {

/// The way back from the frames of a joined sound to the recording's own time.
struct FrameTimes {
  FrameTimes(std::vector<TimeSpan> joined, Ticks step);

  Ticks time_of(std::size_t frame) const;

  Ticks hop;
  /// The stretches of the file that were joined.
  std::vector<TimeSpan> heard;
  /// Where each of them starts in the joined sound.
  std::vector<Ticks> joined_starts;
};

/// A model's input, and where it came from.
struct ModelView : FrameTimes {
  Matrix features;
  /// None if the columns are not mel bands.
  std::optional<MelSettings> mel;
  std::vector<TimeSpan> chunks;

  /// None where the model hears nothing.
  std::optional<std::size_t> frame_at(Ticks time) const;
};

/// Just as the model gets it, and without chunks. Not for encoders.
ModelView trace_features(const AudioSource& source, const FrontEnd& front_end, const std::stop_token& stop);

/// For drawing MFCCs, whose first is a hundred times the others and would hide them.
Matrix standardise_columns(const Matrix& features);

/// Scaled to about unit variance, for drawing. `source` should come from `audible_source`.
ModelView view_as_model(const AudioSource& source, const FrontEnd& front_end, Chunking chunking,
                        const std::stop_token& stop);

}  // namespace isogloss
