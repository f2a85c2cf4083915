#include "core/features/sound_matching.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <bit>
#include <map>

#include "core/base/parallel.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

struct PrintWord {
  std::uint32_t word = 0;
  std::uint32_t print = 0;
  std::uint32_t frame = 0;

  auto operator<=>(const PrintWord&) const = default;
};

struct PrintAgreement {
  std::size_t frames = 0;
  std::size_t wrong_bits = 0;

  /// Copies differ in about a tenth of their bits, and two people who read one sentence in over a third.
  bool is_close() const { return wrong_bits < 7 * frames; }
};

/// Over the frames that are loud in both.
PrintAgreement compare_prints(std::span<const std::uint32_t> one, std::span<const std::uint32_t> other) {
  PrintAgreement agreement;
  for (std::size_t frame = 0; frame < std::min(one.size(), other.size()); ++frame) {
    if (one[frame] == 0 || other[frame] == 0) continue;
    ++agreement.frames;
    agreement.wrong_bits += static_cast<std::size_t>(std::popcount(one[frame] ^ other[frame]));
  }
  return agreement;
}

bool is_copy_at(std::span<const std::uint32_t> one, std::size_t one_frame, std::span<const std::uint32_t> other,
                std::size_t other_frame) {
  constexpr std::size_t kGlanceFrames = 48;
  constexpr std::size_t kFewestFrames = 30;
  // Nearly all shared words are chance, which a glance at what follows them shows.
  const auto glance = one.subspan(one_frame, std::min(kGlanceFrames, one.size() - one_frame));
  if (!compare_prints(glance, other.subspan(other_frame)).is_close()) return false;
  const std::size_t before = std::min(one_frame, other_frame);
  const PrintAgreement whole = compare_prints(one.subspan(one_frame - before), other.subspan(other_frame - before));
  const std::size_t shorter = std::min(compare_prints(one, one).frames, compare_prints(other, other).frames);
  return whole.is_close() && whole.frames >= std::max(kFewestFrames, shorter / 2);
}

constexpr auto kVoiceCepstra = static_cast<Eigen::Index>(VoicePrint::kCepstra);

auto covariance_of(const VoicePrint& voice) {
  return Eigen::Map<const Eigen::MatrixXf>(voice.covariance.data(), kVoiceCepstra, kVoiceCepstra);
}

/// Voices in units of how much one person's speech varies, one column each.
struct VoiceSpace {
  /// The finer cepstra have too few frames to tell how they vary together.
  static constexpr Eigen::Index kCoarse = 30;

  Eigen::MatrixXf means;
  /// The logarithms of the covariances.
  Eigen::MatrixXf shapes;

  VoiceSpace(std::span<const VoicePrint> voices, const Monitor& monitor)
      : means(kVoiceCepstra, std::ssize(voices)), shapes(kCoarse * kCoarse, std::ssize(voices)) {
    using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf>;
    Eigen::MatrixXf usual = 0.01F * Eigen::MatrixXf::Identity(kVoiceCepstra, kVoiceCepstra);
    for (const VoicePrint& voice : voices) usual += covariance_of(voice) / static_cast<float>(voices.size());
    const Eigen::MatrixXf whitening = Solver(usual).operatorInverseSqrt();
    const Eigen::MatrixXf coarse = whitening.topRows(kCoarse);
    parallel_for(voices.size(), monitor, phrase("Measuring voices"), [&](std::size_t index) {
      const auto column = static_cast<Eigen::Index>(index);
      means.col(column) = whitening * Eigen::Map<const Eigen::VectorXf>(voices[index].mean.data(), kVoiceCepstra);
      const Solver solver(Eigen::MatrixXf(coarse * covariance_of(voices[index]) * coarse.transpose()));
      const Eigen::VectorXf logs = (solver.eigenvalues().array() + 0.1F).log();
      const Eigen::MatrixXf shape = solver.eigenvectors() * logs.asDiagonal() * solver.eigenvectors().transpose();
      shapes.col(column) = shape.reshaped();
    });
  }
};

/// Below 1 for one voice. Both distances are in units of their sampling error. The limit rises with the amount of
/// speech, as the distances between different people do, and falls with the number of pairs that could pass by chance.
float voice_distance(const VoiceSpace& space, Eigen::Index one, Eigen::Index other, float frames, float leeway) {
  constexpr float kLeastShapeDistance = 0.6F;
  const float limit = leeway * (1 + 0.12F * std::sqrt(frames));
  const float means = frames * (space.means.col(one) - space.means.col(other)).squaredNorm() / kVoiceCepstra;
  if (means * kLeastShapeDistance > limit * limit) return 1;
  const float shapes = frames * (space.shapes.col(one) - space.shapes.col(other)).squaredNorm() /
                       static_cast<float>(2 * space.shapes.rows());
  return std::sqrt(means * shapes) / limit;
}

}  // namespace

std::vector<MatchedPair> find_copies(std::span<const Fingerprint* const> prints, const Monitor& monitor) {
  std::vector<PrintWord> words;
  for (std::uint32_t print = 0; print < prints.size(); ++print) {
    for (std::uint32_t frame = 0; const std::uint32_t word : *prints[print]) {
      if (word != 0) words.push_back({word, print, frame});
      ++frame;
    }
  }
  std::sort(words.begin(), words.end());

  // Only so many that share a word are tried, or a steady sound would make every pair a candidate.
  constexpr std::size_t kMostTried = 4;
  std::map<std::size_t, std::size_t> original_of;
  for (std::size_t place = 0; place < words.size(); ++place) {
    if (place % 65'536 == 0)
      monitor.report(phrase("Looking for copies"), static_cast<double>(place) / static_cast<double>(words.size()));
    const PrintWord& later = words[place];
    for (const PrintWord& earlier : std::span(words).first(place).last(std::min(place, kMostTried))) {
      if (earlier.word != later.word || earlier.print == later.print || original_of.contains(later.print)) continue;
      if (is_copy_at(*prints[earlier.print], earlier.frame, *prints[later.print], later.frame))
        original_of[later.print] = earlier.print;
    }
  }
  std::vector<MatchedPair> pairs;
  pairs.reserve(original_of.size());
  for (const auto& [copy, original] : original_of) pairs.emplace_back(original, copy);
  return pairs;
}

void join_voices(VoicePrint& voice, const VoicePrint& more) {
  if (more.frames == 0) return;
  voice.frames += more.frames;
  const auto blend = [share = more.frames / voice.frames](std::vector<float>& into, const std::vector<float>& from) {
    into.resize(from.size());
    for (std::size_t index = 0; index < from.size(); ++index) into[index] += share * (from[index] - into[index]);
  };
  blend(voice.mean, more.mean);
  blend(voice.covariance, more.covariance);
}

bool can_be_matched(const VoicePrint& voice) { return voice.frames >= 100; }

std::vector<MatchedPair> find_same_voices(std::span<const VoicePrint> voices, const Monitor& monitor) {
  const VoiceSpace space(voices, monitor);
  const float leeway = std::pow(400 / static_cast<float>(voices.size()), 0.1F);
  std::vector<std::pair<float, MatchedPair>> nearest(voices.size(), {1.0F, {}});
  parallel_for(voices.size(), monitor, phrase("Comparing voices"), [&](std::size_t later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const float frames = 1 / (1 / voices[earlier].frames + 1 / voices[later].frames);
      const float distance =
          voice_distance(space, static_cast<Eigen::Index>(earlier), static_cast<Eigen::Index>(later), frames, leeway);
      if (distance < nearest[later].first) nearest[later] = {distance, {earlier, later}};
    }
  });
  std::ranges::sort(nearest);
  std::vector<MatchedPair> pairs;
  for (const auto& [distance, pair] : nearest) {
    if (distance < 1) pairs.push_back(pair);
  }
  return pairs;
}

}  // namespace isogloss
