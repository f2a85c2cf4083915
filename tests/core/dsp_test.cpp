#include <numbers>
#include <numeric>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/dsp/peak_pyramid.h"
#include "core/dsp/voice_detector.h"
#include "core/features/levels.h"
#include "core/features/model_view.h"
#include "core/features/spectral_features.h"
#include "core/formats/delimited_text.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

using Features = Sandbox;

/// Two tones and a sweep, on which librosa gave the values below.
Path write_reference_sound(const Path& path) {
  std::vector<float> samples = sine(440, 1, 22'050, 0.3F);
  const auto high = sine(3100, 1, 22'050, 0.05F);
  for (std::size_t n = 0; n < samples.size(); ++n) {
    samples[n] += high[n] + 0.1F * static_cast<float>(std::sin(5e-5 * static_cast<double>(n * n)));
  }
  write_wav(path, samples, 22'050);
  return path;
}

TEST_F(Features, LogMelMatchesLibrosa) {
  const Matrix mel = log_mel({.path = write_reference_sound(at("a.wav"))}, kSingingMel, {});
  ASSERT_EQ(mel.rows(), 44U);
  ASSERT_EQ(mel.columns(), 80U);
  EXPECT_NEAR(mel.row(0)[0], 13.897, 0.02);
  EXPECT_NEAR(mel.row(0)[40], -41.589, 0.02);
  EXPECT_NEAR(mel.row(20)[13], 28.942, 0.02);
  EXPECT_NEAR(mel.row(20)[47], 4.669, 0.02);
  EXPECT_NEAR(mel.row(20)[50], 7.282, 0.02);
  EXPECT_NEAR(mel.row(43)[70], 9.834, 0.02);
}

TEST_F(Features, MfccMatchesLibrosa) {
  const Matrix mfcc = dare_mfcc({.path = write_reference_sound(at("a.wav"))}, {});
  ASSERT_EQ(mfcc.rows(), 47U);
  ASSERT_EQ(mfcc.columns(), 13U);
  EXPECT_NEAR(mfcc.row(0)[0], -187.62, 0.1);
  EXPECT_NEAR(mfcc.row(0)[5], -23.57, 0.1);
  EXPECT_NEAR(mfcc.row(20)[0], -494.74, 0.1);
  EXPECT_NEAR(mfcc.row(20)[1], 26.28, 0.1);
  EXPECT_NEAR(mfcc.row(20)[12], 14.10, 0.1);
  EXPECT_NEAR(mfcc.row(46)[3], 24.62, 0.1);
}

TEST_F(Features, ALongSoundGivesTheSameOnTwoThreads) {
  write_wav(at("a.wav"), noise(100, 0.5F, 1), kRate);
  MelStream whole(kDareMel);
  whole.push(read_all({.path = at("a.wav")}, kDareMel.rate));
  Matrix expected = whole.finish();
  power_to_decibels(expected);
  EXPECT_EQ(log_mel({.path = at("a.wav")}, kDareMel, {}), expected);
}

TEST(Mel, DoesNotDependOnHowTheStreamIsCut) {
  Random random(1);
  for (const std::size_t length : {1U, 2U, 700U, 1024U, 1025U, 2048U, 2049U, 2560U, 9000U}) {
    auto samples = noise(1, 0.5F, 1);
    samples.resize(length);
    MelStream whole(kSingingMel);
    whole.push(samples);
    MelStream pieces(kSingingMel);
    for (std::span<const float> rest = samples; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), random_index(random, 900));
      pieces.push(rest.first(count));
      rest = rest.subspan(count);
    }
    const Matrix expected = whole.finish();
    EXPECT_EQ(expected.rows(), 1 + length / 512);
    EXPECT_EQ(pieces.finish(), expected) << length;
  }
}

TEST(VoiceDetector, FindsBurstsAndPassesOnExactlyTheirSamples) {
  std::int64_t passed = 0;
  VoiceDetector detector(kRate, NoiseSearch::Short,
                         [&](std::span<const float> voiced) { passed += std::ssize(voiced); });
  detector.push(glides(true, 1, 1, 4.5));
  detector.finish();
  ASSERT_EQ(detector.voiced().size(), 10U);
  double burst_start = 0.15;
  Ticks total{};
  for (const TimeSpan span : detector.voiced()) {
    EXPECT_NEAR(to_seconds(span.start), burst_start, 0.03);
    EXPECT_NEAR(to_seconds(span.end), burst_start + 0.3, 0.06);
    burst_start += 0.45;
    total += span.length();
  }
  EXPECT_EQ(passed, sample_at(total, kRate));
}

TEST(VoiceDetector, HearsNoVoiceInSteadyNoiseOrSilenceOnceItHasSettled) {
  for (const float amplitude : {0.0F, 0.1F}) {
    VoiceDetector detector(kRate, NoiseSearch::Short);
    detector.push(noise(5, amplitude, 1));
    detector.finish();
    EXPECT_TRUE(detector.voiced().empty() || detector.voiced().back().end < from_seconds(1.8));
  }
}

double seconds_within(const std::vector<TimeSpan>& spans, double start, double end) {
  double total = 0;
  for (const TimeSpan span : spans)
    total += std::max(0.0, std::min(end, to_seconds(span.end)) - std::max(start, to_seconds(span.start)));
  return total;
}

TEST(VoiceDetector, AgreesWithPeopleAsThePublishedDetectorDoes) {
  SKIP_WITHOUT_DATA();
  double both = 0;
  double marked = 0;
  double found = 0;
  for (const auto& entry : std::filesystem::directory_iterator(real_data("vad"))) {
    if (entry.path().extension() != ".wav") continue;
    const auto voiced = voiced_spans({.path = entry.path()}, {}, NoiseSearch::Short);
    const auto cells = split_delimited(read_file(Path(entry).replace_extension(".scv")), {}).rows.front().cells;
    for (const TimeSpan span : voiced) found += to_seconds(span.length());
    for (std::size_t cell = 1; cell + 2 < cells.size(); cell += 3) {
      if (cells[cell + 2] != "1") continue;
      const auto [start, end] = std::pair(std::stod(cells[cell]), std::stod(cells[cell + 1]));
      marked += end - start;
      both += seconds_within(voiced, start, end);
    }
  }
  EXPECT_NEAR(both / found, 0.911, 0.03);
  EXPECT_NEAR(both / marked, 0.715, 0.04);
}

/// A note of `seconds` after two of silence, over noise of this amplitude.
std::vector<float> held_note(double seconds, float noise_amplitude) {
  std::vector<float> samples = noise(seconds + 4, noise_amplitude, 1);
  const auto note = sine(330, seconds);
  std::transform(note.begin(), note.end(), samples.begin() + 2L * kRate, samples.begin() + 2L * kRate, std::plus());
  return samples;
}

TEST_F(Features, AHeldNoteSurvivesUnlessThePublishedSearchIsAskedFor) {
  write_wav(at("a.wav"), held_note(5, 0.002F), kRate);
  EXPECT_GT(seconds_within(voiced_spans({.path = at("a.wav")}, {}), 2, 7), 4.95);
  EXPECT_LT(seconds_within(voiced_spans({.path = at("a.wav")}, {}, NoiseSearch::Short), 2, 7), 3);
}

TEST_F(Features, BackgroundIsTheLevelInThePausesOverTheSungLevel) {
  for (const float amplitude : {0.01F, 0.06F}) {
    write_wav(at("a.wav"), held_note(3, amplitude), kRate);
    const double expected = amplitude / std::numbers::sqrt3 / (0.5 / std::numbers::sqrt2);
    EXPECT_NEAR(background_share({.path = at("a.wav")}, {}).value(), expected, 0.15 * expected);
  }
}

TEST(Singing, PitchedFramesSurviveAndOnlyAccompanimentIsSetAside) {
  SKIP_WITHOUT_DATA();
  const auto voiced = voiced_spans({.path = real_data("singing/solo/vocadito_1.wav")}, {});
  double pitched = 0;
  double kept = 0;
  for (const TableRow& row : split_delimited(read_file(real_data("singing/solo/vocadito_1_f0.csv")), {}).rows) {
    if (row.cells.size() < 2 || std::stod(row.cells[1]) <= 0) continue;
    const double time = std::stod(row.cells[0]);
    pitched += 1e-3;
    kept += seconds_within(voiced, time, time + 1e-3);
  }
  EXPECT_GT(kept / pitched, 0.95);
  for (const char* name : {"singing-female.wav", "soprano-E4.wav", "vignesh.wav", "vocadito_1.wav"}) {
    EXPECT_LE(background_share({.path = real_data("singing/solo") / name}, {}).value_or(0), kMostBackground) << name;
  }
  EXPECT_GT(background_share({.path = real_data("singing/accompanied/Karissa_Hobbs_-_Lets_Go_Fishin.ogg")}, {}),
            kMostBackground);
}

TEST_F(Features, TheSingingInputIsVoicedAndStandardised) {
  write_wav(at("a.wav"), glides(true, 1, 1, 9), kRate);
  const ModelView view =
      view_as_model({.path = at("a.wav")}, {.kind = FeatureKind::VoicedLogMel}, {.frames = 204, .hop = 102}, {});
  const Matrix input = voiced_log_mel({.path = at("a.wav")}, {});
  const auto values = input.values();
  const auto count = static_cast<double>(values.size());
  EXPECT_NEAR(static_cast<double>(input.rows()) * 512 / 22'050,
              to_seconds(view.joined_starts.back() + view.heard.back().length()), 0.03);
  EXPECT_NEAR(seconds_within(view.heard, 0, 9), 6.5, 0.7);
  EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / count, 0, 1e-4);
  EXPECT_NEAR(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count, 1, 1e-4);
  EXPECT_FALSE(view.frame_at(view.heard[5].end));
  EXPECT_EQ(view.frame_at(view.time_of(100)), 100U);
  EXPECT_EQ(view.chunks.size(), 1U);
}

TEST(Chunking, DropsTheRemainderAndPadsByRepeating) {
  const Chunking chunking{.frames = 4, .hop = 2};
  EXPECT_EQ(chunking.count(1), 1U);
  EXPECT_EQ(chunking.count(5), 1U);
  EXPECT_EQ(chunking.count(6), 2U);
  Matrix features(3, 1);
  std::iota(features.values().begin(), features.values().end(), 1.0F);
  std::vector<float> chunk(5);
  copy_chunk(features, 0, chunk);
  EXPECT_EQ(chunk, (std::vector<float>{1, 2, 3, 1, 2}));
}

TEST(PeakPyramid, EqualsTheSamplesOwnPeaks) {
  const auto samples = noise(80, 1, 2);
  PeakPyramid pyramid;
  pyramid.push(std::span(samples).first(1000));
  pyramid.push(std::span(samples).subspan(1000));
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const std::size_t first = 256 * random_index(random, 4000);
    const std::size_t count = 256 * (1 + random_index(random, trial % 2 == 0 ? 1000 : 20));
    const Peak expected = Peak::of(std::span(samples).subspan(first, count));
    const Peak found = pyramid.between(static_cast<std::int64_t>(first), static_cast<std::int64_t>(first + count));
    ASSERT_EQ(std::pair(found.low, found.high), std::pair(expected.low, expected.high));
  }
}

}  // namespace
}  // namespace isogloss::test
