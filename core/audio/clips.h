#pragma once

#include "core/audio/stream.h"
#include "core/dsp/tracks.h"

namespace isogloss {

/// A short stretch of a file, in memory.
struct Clip {
  /// Counted from the start of the file.
  std::int64_t first = 0;
  std::vector<float> samples;
  int rate = 0;

  /// In the file's time. It must not outlive the clip.
  SoundView view() const;
};

/// Reads the file once, and only as far as it must. The spans may overlap. What lies outside the file is silence.
std::vector<Clip> read_clips(const Path& file, std::span<const TimeSpan> spans, int rate, const std::stop_token& stop);

}  // namespace isogloss
