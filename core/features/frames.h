#pragma once

// What a recording sounds like from moment to moment, for aligning it with another.

#include <string>

#include "core/audio/stream.h"
#include "core/dsp/warping.h"
#include "core/features/encoder.h"

namespace isogloss {

/// Goes up whenever frames' values change, or the distances between them. It is part of their cache keys.
constexpr int kFramesVersion = 1;

/// One for each 40 ms of speech, with pauses left out. Each channel is standardised over the recording, which takes out
/// much of the voice and the microphone.
struct Frames {
  Directions directions;
  /// Where in the file each is. One may reach across a pause, or across a stretch that the source leaves out.
  std::vector<TimeSpan> times;

  /// Those that lie mostly in `span` or, if it is too short for that, that touch it. None in a pause.
  FrameRange within(TimeSpan span) const;
};

// Neither hears sound above half of `rate`, and neither gives an empty result.
Frames encoder_frames(const AudioSource& source, int rate, const Encoder& encoder, std::size_t twelfths,
                      const std::stop_token& stop);
Frames mfcc_frames(const AudioSource& source, int rate, const std::stop_token& stop);

/// For the cache.
std::string pack_frames(const Frames& frames);
Frames unpack_frames(std::string_view bytes);

}  // namespace isogloss
