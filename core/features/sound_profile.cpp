#include "core/features/sound_profile.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <numbers>

#include "core/base/statistics.h"
#include "core/dsp/mel.h"

namespace isogloss {
namespace {

constexpr int kProfileRate = 16'000;
constexpr MelSettings kProfileMel{.rate = kProfileRate,
                                  .window = 512,
                                  .fft_size = 512,
                                  .hop = 256,
                                  .bands = 64,
                                  .scale = MelScale::Htk,
                                  .highest_hz = 8000};
constexpr std::size_t kToneWindow = 4096;
/// Bins below 500 Hz stay apart, which tells 50 Hz from 60. The rest are taken in eights.
constexpr std::size_t kFineTones = 128;
constexpr std::size_t kBinsPerCoarseTone = 8;
constexpr float kFaintestPower = 1e-12F;

/// One row a frame.
using FrameArray = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::ArrayXXf decibels_of(const Eigen::ArrayXXf& power) {
  return (power + kFaintestPower).log() * (10 / std::numbers::ln10_v<float>);
}

std::vector<float> values_of(const Eigen::ArrayXXf& array) { return {array.data(), array.data() + array.size()}; }

/// Less the digital silence at either end, which is padding and no pause.
std::vector<float> read_opening(const AudioSource& source, const std::stop_token& stop) {
  constexpr std::size_t kMostSamples = std::size_t{90} * kProfileRate;
  struct HeardEnough : std::exception {};
  const auto is_sound = [](float sample) { return std::abs(sample) > 1e-6F; };
  std::vector<float> samples;
  try {
    stream_audio(source, kProfileRate, stop, [&](std::span<const float> block) {
      samples.insert(samples.end(), samples.empty() ? std::ranges::find_if(block, is_sound) : block.begin(),
                     block.end());
      if (samples.size() > kMostSamples) throw HeardEnough();
    });
  } catch (const HeardEnough&) {
    samples.resize(kMostSamples);
  }
  samples.erase(std::find_if(samples.rbegin(), samples.rend(), is_sound).base(), samples.end());
  return samples;
}

std::vector<float> measure_tones(std::span<const float> samples) {
  constexpr std::size_t kBins = kToneWindow / 2;
  constexpr std::size_t kMostFrames = 128;
  constexpr std::size_t kNeighbours = 8;
  const std::size_t hop = std::max(kToneWindow / 4, samples.size() / kMostFrames);
  const std::size_t frames = 1 + (samples.size() - kToneWindow) / hop;
  PowerSpectrum spectrum(hann_window(kToneWindow), kToneWindow);
  // The lowest few powers of each bin, kept in order. Their mean is steadier than any one quantile.
  Eigen::ArrayXXf lowest = Eigen::ArrayXXf::Constant(kBins, static_cast<Eigen::Index>(1 + frames / 6), INFINITY);
  Eigen::Array<float, kBins, 1> power;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    std::ranges::copy(spectrum(samples.subspan(frame * hop, kToneWindow)).first(kBins), power.begin());
    for (Eigen::Index rank = lowest.cols() - 1; rank > 0; --rank)
      lowest.col(rank) = lowest.col(rank).min(lowest.col(rank - 1).max(power));
    lowest.col(0) = lowest.col(0).min(power);
  }
  const std::vector<float> floor = values_of(decibels_of(lowest).rowwise().mean());

  std::vector<float> tones(kFineTones + (kBins - kFineTones) / kBinsPerCoarseTone, -INFINITY);
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const std::size_t reach = std::min({kNeighbours, bin, kBins - 1 - bin});
    const auto around = std::span(floor).subspan(bin - reach, 2 * reach + 1);
    float& tone = tones[bin < kFineTones ? bin : kFineTones + (bin - kFineTones) / kBinsPerCoarseTone];
    tone = std::max(tone, floor[bin] - quantile_of(std::vector(around.begin(), around.end()), 0.3));
  }
  return tones;
}

/// Mel bands with each frame's loudness, which is taken from the telephone band so that it holds for any recording.
struct ProfileFrames {
  Eigen::ArrayXXf power;
  Eigen::ArrayXXf decibels;
  std::vector<float> loudness;
  float speech_level = 0;

  explicit ProfileFrames(std::span<const float> samples) {
    MelStream stream(kProfileMel);
    stream.push(samples);
    const Matrix mel = stream.finish();
    power = Eigen::Map<const FrameArray>(mel.values().data(), static_cast<Eigen::Index>(mel.rows()), kProfileMel.bands);
    decibels = decibels_of(power);
    loudness = values_of(decibels_of(power.middleCols(3, 44).rowwise().sum()));
    speech_level = quantile_of(loudness, 0.95);
  }

  bool is_loud(std::size_t frame) const { return loudness[frame] > speech_level - 25; }
};

std::vector<float> measure_background(const ProfileFrames& frames) {
  // A frame counts as loud as the loudest near it, since the closure of a stop is speech and no pause.
  constexpr std::size_t kReach = 2;
  std::vector<float> nearby(frames.loudness.size() - 2 * kReach);
  for (std::size_t first = 0; first < nearby.size(); ++first)
    nearby[first] = std::ranges::max(std::span(frames.loudness).subspan(first, 2 * kReach + 1));
  const float limit = std::min({quantile_of(nearby, 0.1), quantile_of(nearby, 0.02) + 6, frames.speech_level - 10});
  std::vector<Eigen::Index> pauses;
  for (std::size_t first = 0; first < nearby.size(); ++first) {
    if (nearby[first] <= limit) pauses.push_back(static_cast<Eigen::Index>(first + kReach));
  }
  if (pauses.empty()) return {};
  const Eigen::ArrayXXf bands = frames.decibels(pauses, Eigen::all).colwise().mean();
  return values_of(bands.reshaped(Eigen::AutoSize, Eigen::Index{SoundProfile::kBackgroundBands}).colwise().mean());
}

VoicePrint measure_voice(const ProfileFrames& frames) {
  constexpr std::size_t kBands = kProfileMel.bands - 1;  // The lowest holds rumble.
  static const Eigen::MatrixXf basis = [] {
    Matrix identity(kBands, kBands);
    for (std::size_t band = 0; band < kBands; ++band) identity.row(band)[band] = 1;
    const Matrix all = cepstrum(identity, kBands);
    return Eigen::MatrixXf(
        Eigen::Map<const FrameArray>(all.values().data(), kBands, kBands).rightCols(VoicePrint::kCepstra));
  }();
  const float quiet = quantile_of(frames.loudness, 0.3);
  std::vector<Eigen::Index> speech;
  for (std::size_t frame = 0; frame < frames.loudness.size(); ++frame) {
    if (frames.is_loud(frame) && frames.loudness[frame] > quiet) speech.push_back(static_cast<Eigen::Index>(frame));
  }
  if (speech.size() < 2) return {};
  Eigen::MatrixXf bands = frames.decibels.rightCols(kBands)(speech, Eigen::all);
  const Eigen::RowVectorXf mean = bands.colwise().mean();
  bands.rowwise() -= mean;
  const auto count = static_cast<float>(speech.size());
  Eigen::MatrixXf covariance = Eigen::MatrixXf::Zero(kBands, kBands);
  covariance.selfadjointView<Eigen::Lower>().rankUpdate(bands.transpose(), 1 / (count - 1));
  covariance = covariance.selfadjointView<Eigen::Lower>();
  return {count, values_of(mean * basis), values_of(basis.transpose() * covariance * basis)};
}

/// After Haitsma and Kalker (2002): each bit tells whether the slope between two bands is rising.
Fingerprint take_fingerprint(const ProfileFrames& frames) {
  constexpr std::array kSmoothing{0.12F, 0.41F, 0.75F, 0.97F, 0.97F, 0.75F, 0.41F, 0.12F};
  constexpr Eigen::Index kLag = 6;
  constexpr Eigen::Index kBits = 32;
  const Eigen::Index count = frames.power.rows() - std::ssize(kSmoothing) + 1;
  if (count <= kLag) return {};
  Eigen::ArrayXXf smooth = Eigen::ArrayXXf::Constant(count, kBits + 2, kFaintestPower);
  for (Eigen::Index shift = 0; const float weight : kSmoothing)
    smooth += weight * frames.power.block(shift++, 5, count, kBits + 2);
  const Eigen::ArrayXXf slopes = smooth.leftCols(kBits) / smooth.rightCols(kBits);
  Fingerprint words(static_cast<std::size_t>(count - kLag));
  for (std::size_t frame = 0; frame < words.size(); ++frame) {
    if (!frames.is_loud(frame + (kSmoothing.size() + kLag) / 2)) continue;
    const auto row = static_cast<Eigen::Index>(frame);
    for (Eigen::Index bit = 0; bit < kBits; ++bit)
      words[frame] = words[frame] << 1U | (slopes(row + kLag, bit) > slopes(row, bit) ? 1U : 0U);
  }
  return words;
}

void for_each_profile_part(SoundProfile& profile, const auto& visit) {
  for (auto* part :
       {&profile.levels, &profile.background, &profile.tones, &profile.voice.mean, &profile.voice.covariance})
    visit(*part);
  visit(profile.fingerprint);
}

}  // namespace

SoundProfile profile_sound(const AudioSource& source, const std::stop_token& stop) {
  const std::vector<float> samples = read_opening(source, stop);
  if (samples.size() < kToneWindow) return {};
  const ProfileFrames frames(samples);
  const float peak = Eigen::Map<const Eigen::ArrayXf>(samples.data(), std::ssize(samples)).abs().maxCoeff();
  return {.levels = {frames.speech_level, 20 * std::log10(peak)},
          .background = measure_background(frames),
          .tones = measure_tones(samples),
          .voice = measure_voice(frames),
          .fingerprint = take_fingerprint(frames)};
}

double tone_hz(std::size_t place) {
  const std::size_t bin =
      place < kFineTones ? place : kFineTones + (place - kFineTones) * kBinsPerCoarseTone + kBinsPerCoarseTone / 2;
  return static_cast<double>(bin) * kProfileRate / kToneWindow;
}

std::string profile_to_bytes(SoundProfile profile) {
  std::string bytes;
  const auto put = [&](const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); };
  put(&profile.voice.frames, sizeof profile.voice.frames);
  for_each_profile_part(profile, [&](const auto& part) {
    const std::size_t count = part.size();
    put(&count, sizeof count);
    put(part.data(), std::span(part).size_bytes());
  });
  return bytes;
}

SoundProfile profile_from_bytes(std::string_view bytes) {
  SoundProfile profile;
  const auto take = [&](void* to, std::size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size)); };
  take(&profile.voice.frames, sizeof profile.voice.frames);
  for_each_profile_part(profile, [&](auto& part) {
    std::size_t count = 0;
    take(&count, sizeof count);
    part.resize(count);
    take(part.data(), std::span(part).size_bytes());
  });
  return profile;
}

}  // namespace isogloss
