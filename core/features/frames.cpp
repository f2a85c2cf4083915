#include "core/features/frames.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/dsp/mel.h"
#include "core/features/encoder_windows.h"
#include "core/features/speech_features.h"

namespace isogloss {
namespace {

constexpr Ticks kFrameLength = std::chrono::milliseconds(40);

/// A few at a time, since a transposed copy of an hour's frames would take hundreds of megabytes.
void standardise_in_place(Matrix& values) {
  constexpr std::size_t kColumnsAtOnce = 16;
  for (std::size_t first = 0; first < values.columns(); first += kColumnsAtOnce) {
    Matrix columns(std::min(kColumnsAtOnce, values.columns() - first), values.rows());
    const auto exchange = [&] {
      for (std::size_t row = 0; row < columns.columns(); ++row) {
        for (std::size_t column = 0; column < columns.rows(); ++column)
          std::swap(values.row(row)[first + column], columns.row(column)[row]);
      }
    };
    exchange();
    for (std::size_t column = 0; column < columns.rows(); ++column) standardise(columns.row(column));
    exchange();
  }
}

/// Averages short steps into frames.
class FrameMaker {
 public:
  explicit FrameMaker(Ticks step) : step_(step) {}

  /// `start` is in the source's joined sound.
  void add(std::span<const float> values, Ticks start) {
    if (means_.empty()) means_ = Matrix(0, values.size());
    if (steps_++ % (kFrameLength / step_) == 0) {
      means_.add_row();
      times_.push_back({.start = start});
    }
    // A running mean, so that a last frame of fewer steps is like the others.
    const float share = 1 / static_cast<float>((steps_ - 1) % (kFrameLength / step_) + 1);
    const auto frame = means_.row(means_.rows() - 1);
    for (std::size_t channel = 0; channel < frame.size(); ++channel)
      frame[channel] += share * (values[channel] - frame[channel]);
    times_.back().end = start + step_;
  }

  Frames finish(const AudioSource& source) {
    if (means_.empty())
      throw Error(phrase("{} has no sound where it is needed. Has the file been changed?", source.path.string()));
    Frames frames{.directions = Directions(means_.columns())};
    standardise_in_place(means_);
    frames.times.reserve(times_.size());
    for (std::size_t frame = 0; frame < times_.size(); ++frame) {
      frames.directions.add(means_.row(frame));
      const auto parts = narrow_source(source, {&times_[frame], 1}).spans;
      // A very short source is padded past its end.
      frames.times.push_back(parts.empty() ? TimeSpan{source.spans.back().end, source.spans.back().end}
                                           : TimeSpan{parts.front().start, parts.back().end});
    }
    return frames;
  }

 private:
  Ticks step_;
  std::int64_t steps_ = 0;
  Matrix means_;
  std::vector<TimeSpan> times_;
};

}  // namespace

FrameRange Frames::within(TimeSpan span) const {
  const auto reaching = [&](Ticks margin) {
    const auto first = std::ranges::upper_bound(times, span.start + margin, {}, &TimeSpan::end);
    const auto end = std::ranges::lower_bound(first, times.end(), span.end - margin, {}, &TimeSpan::start);
    return FrameRange{static_cast<std::size_t>(first - times.begin()), static_cast<std::size_t>(end - times.begin())};
  };
  FrameRange range = reaching(kFrameLength / 2);
  if (range.first == range.end) range = reaching(Ticks{});
  const bool is_in_pause = range.end == range.first + 1 && times[range.first].start + kFrameLength <= span.start &&
                           span.end <= times[range.first].end - kFrameLength;
  return is_in_pause ? FrameRange{} : range;
}

Frames encoder_frames(const AudioSource& source, int rate, const Encoder& encoder, std::size_t twelfths,
                      const std::stop_token& stop) {
  const Ticks hop = time_of_sample(kEncoderHop, kEncoderRate);
  FrameMaker maker(hop);
  Ticks window_start{};
  give_windows(source, rate, stop, [&](const EncoderWindow& window) {
    const Matrix states = encoder.hidden_state(window.samples, twelfths);
    for (std::size_t row = 0; row < std::min(states.rows(), window.weights.size()); ++row) {
      if (window.weights[row] > 0) maker.add(states.row(row), window_start + static_cast<std::int64_t>(row) * hop);
    }
    window_start += time_of_sample(std::ssize(window.samples), kEncoderRate);
  });
  return maker.finish(source);
}

Frames mfcc_frames(const AudioSource& source, int rate, const std::stop_token& stop) {
  constexpr std::size_t kCoefficients = 13;
  constexpr std::size_t kSlopeReach = 2;
  constexpr Ticks kStep = std::chrono::milliseconds(10);
  const SpeechFeatures speech = speech_features(source, rate, stop);
  const Matrix cepstra = cepstrum(speech.log_mel, kCoefficients);
  FrameMaker maker(kStep);
  std::vector<float> with_slopes(2 * kCoefficients);
  std::size_t row = 0;
  for (const TimeSpan kept : speech.kept) {
    for (Ticks time = kept.start; time < kept.end; time += kStep, ++row) {
      const auto slopes = std::ranges::copy(cepstra.row(row), with_slopes.begin()).out;
      std::ranges::transform(cepstra.row(std::min(row + kSlopeReach, cepstra.rows() - 1)),
                             cepstra.row(row - std::min(row, kSlopeReach)), slopes, std::minus());
      maker.add(with_slopes, time);
    }
  }
  return maker.finish(source);
}

std::string pack_frames(const Frames& frames) {
  const std::size_t count = frames.times.size();
  std::string bytes(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(frames.times.data()), count * sizeof(TimeSpan));
  const auto values = frames.directions.values();
  return bytes.append(reinterpret_cast<const char*>(values.data()), values.size());
}

Frames unpack_frames(std::string_view bytes) {
  const auto take = [&](void* to, std::size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size)); };
  std::size_t count = 0;
  take(&count, sizeof count);
  std::vector<TimeSpan> times(count);
  take(times.data(), count * sizeof(TimeSpan));
  return {Directions(bytes.size() / count, {bytes.begin(), bytes.end()}), std::move(times)};
}

}  // namespace isogloss
