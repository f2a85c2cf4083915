#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/audio/decoder.h"
#include "core/base/ticks.h"

namespace isogloss {

using SampleSink = std::function<void(std::span<const float>)>;

/// A sound file, or some stretches of it joined together.
struct AudioSource {
  Path path;
  /// In order and apart. None means the whole file.
  std::vector<TimeSpan> spans;
  /// The standard deviation of Gaussian noise to add, which is the same on every reading.
  float noise = 0;
  std::uint32_t noise_seed = 0;
  /// Stretches of the file that a person has marked as speech, which no detector may drop.
  std::vector<TimeSpan> speech;
  /// From 0. None means the mean of all.
  std::optional<int> channel;
};

/// The stretches of the file that make up `parts` of the source's joined sound.
AudioSource narrow_source(const AudioSource& source, std::span<const TimeSpan> parts);

/// Gives `sink` one channel or the mean of all, block by block, at the file's own rate, until it has had `wanted`.
void stream_mono(Decoder& decoder, const std::stop_token& stop, const SampleSink& sink, std::optional<int> channel = {},
                 std::int64_t wanted = INT64_MAX);

/// The same at `rate`. Failures name the file.
void stream_audio(const AudioSource& source, int rate, const std::stop_token& stop, const SampleSink& sink);

}  // namespace isogloss
