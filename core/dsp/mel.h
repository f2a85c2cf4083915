#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/dsp/power_spectrum.h"

namespace isogloss {

enum class MelScale : std::uint8_t { Slaney, Htk };

double hz_to_mel(double hz, MelScale scale);
double mel_to_hz(double mel, MelScale scale);

struct MelSettings {
  int rate = 0;
  std::size_t window = 0;
  std::size_t fft_size = 0;
  std::size_t hop = 0;
  std::size_t bands = 0;
  MelScale scale = MelScale::Slaney;
  double lowest_hz = 0;
  double highest_hz = 0;
};

/// The mel power of single frames, with librosa's triangles of equal area.
class MelAnalyser {
 public:
  explicit MelAnalyser(const MelSettings& settings);
  void analyse(std::span<const float> frame, std::span<float> bands);

 private:
  struct Triangle {
    std::size_t first_bin = 0;
    std::vector<float> weights;
  };

  PowerSpectrum spectrum_;
  std::vector<Triangle> triangles_;
};

/// The mel power of a stream, in frames centred on multiples of the hop, with both ends reflected.
class MelStream {
 public:
  explicit MelStream(const MelSettings& settings);

  void push(std::span<const float> samples);
  /// 1 + samples / hop rows; none for no samples.
  Matrix finish();

 private:
  void reflect_start();
  void analyse_whole_frames();

  std::size_t window_;
  std::size_t hop_;
  MelAnalyser analyser_;
  std::vector<float> pending_;
  bool started_ = false;
  Matrix power_;
};

/// Turns power into decibels, floored 80 dB below the loudest value.
void power_to_decibels(Matrix& power);

/// The first `count` coefficients of each row's orthonormal DCT-II.
Matrix cepstrum(const Matrix& decibels, std::size_t count);

/// Shifts and scales to zero mean and unit variance.
void standardise(std::span<float> values);

}  // namespace isogloss
