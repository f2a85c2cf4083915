#include "core/features/voice_tracks.h"

#include <algorithm>

#include "core/audio/stream.h"
#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/dsp/peak_pyramid.h"

namespace isogloss {
namespace {

constexpr std::size_t kPieceFrames = 2500;
constexpr std::size_t kPiecesAtOnce = 4;
/// Frames on either side of a piece, in which the path of the pitch settles.
constexpr std::size_t kSettlingFrames = 50;
/// Longer than half of any window.
constexpr Ticks kWindowReach = std::chrono::milliseconds(500);

/// Analyses a stream in pieces, a few of them at once.
class PieceTracker {
 public:
  /// `sound` has its rate, size and peak.
  PieceTracker(SoundView sound, const VoiceRange& range, WantedTracks wanted)
      : sound_(std::move(sound)),
        range_(range),
        wanted_(wanted),
        frames_{
            .step = kTrackStep,
            .count = static_cast<std::size_t>((time_of_sample(sound_.size, sound_.rate) - Ticks(1)) / kTrackStep) + 1} {
    sound_.read = [this](std::int64_t first, std::span<float> samples) { read(first, samples); };
  }
  PieceTracker(const PieceTracker&) = delete;
  PieceTracker& operator=(const PieceTracker&) = delete;

  void push(std::span<const float> samples) {
    held_.insert(held_.end(), samples.begin(), samples.end());
    while (time_of_sample(held_start_ + std::ssize(held_), sound_.rate) >
           frames_.at(done_ + kPiecesAtOnce * kPieceFrames + kSettlingFrames) + kWindowReach)
      analyse(kPiecesAtOnce * kPieceFrames);
  }

  VoiceTracks finish() {
    if (done_ < frames_.count) analyse(frames_.count - done_);
    return std::move(tracks_);
  }

  double progress() const { return static_cast<double>(done_) / static_cast<double>(frames_.count); }

 private:
  void read(std::int64_t first, std::span<float> samples) const {
    const std::int64_t begin = std::max(first, held_start_);
    const std::int64_t count = std::min(first + std::ssize(samples), held_start_ + std::ssize(held_)) - begin;
    if (count < std::ssize(samples)) std::ranges::fill(samples, 0.0F);
    if (count > 0) std::copy_n(held_.begin() + (begin - held_start_), count, samples.begin() + (begin - first));
  }

  void analyse_piece(std::size_t first, std::size_t count) {
    const TimeGrid piece{frames_.at(first), kTrackStep, count};
    if (wanted_.pitch) {
      const TimeGrid wider{piece.first - frames_.at(kSettlingFrames), kTrackStep, count + 2 * kSettlingFrames};
      std::copy_n(pitch_track(sound_, wider, range_).begin() + kSettlingFrames, count, &tracks_.pitch[first]);
    }
    if (wanted_.formants) std::ranges::copy(formant_track(sound_, piece, range_), &tracks_.formants[first]);
    if (wanted_.intensity) std::ranges::copy(intensity_track(sound_, piece, range_), &tracks_.intensity[first]);
  }

  void analyse(std::size_t count) {
    const std::size_t end = done_ + count;
    if (wanted_.pitch) tracks_.pitch.resize(end);
    if (wanted_.formants) tracks_.formants.resize(end);
    if (wanted_.intensity) tracks_.intensity.resize(end);
    parallel_for((count + kPieceFrames - 1) / kPieceFrames, {}, "", [&](std::size_t piece) {
      const std::size_t first = done_ + piece * kPieceFrames;
      analyse_piece(first, std::min(kPieceFrames, end - first));
    });
    done_ = end;

    const std::int64_t needed_from =
        sample_at(frames_.at(done_) - frames_.at(kSettlingFrames) - kWindowReach, sound_.rate);
    const std::int64_t spent = std::clamp<std::int64_t>(needed_from - held_start_, 0, std::ssize(held_));
    held_.erase(held_.begin(), held_.begin() + spent);
    held_start_ += spent;
  }

  SoundView sound_;
  VoiceRange range_;
  WantedTracks wanted_;
  TimeGrid frames_;
  std::size_t done_ = 0;
  std::vector<float> held_;
  std::int64_t held_start_ = 0;
  VoiceTracks tracks_;
};

/// All but `read`.
SoundView survey_sound(const Path& path, const std::stop_token& stop) {
  const auto decoder = open_decoder(path);
  SoundView sound{.rate = decoder->sample_rate()};
  stream_mono(*decoder, stop, [&](std::span<const float> block) {
    const Peak peak = Peak::of(block);
    sound.peak = std::max({sound.peak, peak.high, -peak.low});
    sound.size += std::ssize(block);
  });
  if (sound.size == 0) throw Error(phrase("it has a header but no sound"));
  return sound;
}

}  // namespace

VoiceTracks track_voice(const Path& path, const VoiceRange& range, WantedTracks wanted, const Monitor& monitor) {
  const SoundView sound =
      with_context(phrase("Cannot read {}", path.string()), [&] { return survey_sound(path, monitor.stop); });
  PieceTracker tracker(sound, range, wanted);
  stream_audio({.path = path}, sound.rate, monitor.stop, [&](std::span<const float> block) {
    tracker.push(block);
    monitor.report(phrase("Measuring"), tracker.progress());
  });
  return tracker.finish();
}

}  // namespace isogloss
