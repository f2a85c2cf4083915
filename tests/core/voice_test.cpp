#include <fmt/core.h>

#include <numbers>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/base/spans.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/features/speech_detection.h"
#include "core/features/voice_tracks.h"
#include "core/formats/delimited_text.h"
#include "core/jobs/import.h"
#include "core/jobs/measure_intervals.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"
#include "core/project/voice_ranges.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

using Voice = Sandbox;

TimeSpan between(double start, double end) { return {from_seconds(start), from_seconds(end)}; }

/// Pulses through resonances at 700, 1200, 2600, 3500 and 4500 Hz, peaking at a half.
std::vector<float> vowel(double pitch, double seconds, int rate = kRate, double vibrato = 0) {
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<double> wave(static_cast<std::size_t>(seconds * rate));
  double phase = 0;
  for (std::size_t n = 0; n < wave.size(); ++n) {
    phase += kTurn * pitch / rate * (1 + vibrato * std::sin(kTurn * 5.5 * static_cast<double>(n) / rate));
    for (int harmonic = 1; harmonic * pitch < std::min(6000.0, 0.49 * rate); ++harmonic)
      wave[n] += std::sin(harmonic * phase) / harmonic;
  }
  for (const double hz : {700, 1200, 2600, 3500, 4500}) {
    const double radius = 2 * hz < rate ? std::exp(-kTurn * 40 / rate) : 0;
    for (std::size_t n = 2; n < wave.size(); ++n)
      wave[n] += 2 * radius * std::cos(kTurn * hz / rate) * wave[n - 1] - radius * radius * wave[n - 2];
  }
  const double peak = std::abs(std::ranges::max(wave, {}, [](double value) { return std::abs(value); }));
  std::vector<float> samples(wave.size());
  std::ranges::transform(wave, samples.begin(), [&](double value) { return static_cast<float>(value / peak / 2); });
  return samples;
}

SoundView view_of(const std::vector<float>& samples, int rate) {
  const auto read = [&samples](std::int64_t first, std::span<float> frame) {
    for (float& sample : frame) {
      sample = first >= 0 && first < std::ssize(samples) ? samples[static_cast<std::size_t>(first)] : 0;
      ++first;
    }
  };
  return {read, rate, std::ssize(samples), 0.5F};
}

std::vector<TableRow> csv_rows(const std::string& text) { return split_delimited(text, {}).rows; }

TEST(Spans, AgreeWithCountingEachMoment) {
  Random random(1);
  const auto draw = [&] {
    std::vector<TimeSpan> spans(random_index(random, 6));
    for (TimeSpan& span : spans) {
      span.start = Ticks(random_index(random, 30));
      span.end = span.start + Ticks(random_index(random, 8));
    }
    return merge_spans(spans);
  };
  for (int trial = 0; trial < 300; ++trial) {
    const std::vector<TimeSpan> one = draw();
    const std::vector<TimeSpan> other = draw();
    std::array<std::vector<TimeSpan>, 4> expected;
    Ticks joined{};
    for (Ticks time{}; time < Ticks(40); ++time) {
      const auto [in_one, in_other] = std::pair(covers(one, time), covers(other, time));
      const TimeSpan moment{time, time + Ticks(1)};
      if (in_one || in_other) expected[0].push_back(moment);
      if (in_one) expected[in_other ? 1 : 2].push_back(moment);
      if (in_one && in_other) expected[3].push_back({joined, joined + Ticks(1)});
      joined += Ticks(in_one ? 1 : 0);
    }
    ASSERT_EQ(unite_spans(one, other), merge_spans(expected[0]));
    ASSERT_EQ(intersect_spans(one, other), merge_spans(expected[1]));
    ASSERT_EQ(subtract_spans(one, other), merge_spans(expected[2]));
    ASSERT_EQ(place_in_joined(one, other), merge_spans(expected[3]));
    ASSERT_EQ(total_length(one), joined);
  }
}

TEST(Tracks, FindAKnownVowelAtAnyRateAndStep) {
  using testing::Each;
  using testing::FloatNear;
  for (const int rate : {8000, 16'000, 44'100}) {
    const std::vector<float> samples = vowel(110, 1, rate);
    for (const double step : {0.00005, 0.01, 0.15}) {
      const TimeGrid grid{from_seconds(0.2), from_seconds(step), 5};
      EXPECT_THAT(pitch_track(view_of(samples, rate), grid, {}), Each(FloatNear(110, 0.5F))) << rate;
      for (const Formants& found : formant_track(view_of(samples, rate), grid, {})) {
        EXPECT_NEAR(found[0], 700, 35) << rate;
        EXPECT_NEAR(found[1], 1200, 60) << rate;
      }
    }
  }
  const std::vector<float> tone = sine(440, 1);
  EXPECT_NEAR(intensity_track(view_of(tone, kRate), {from_seconds(0.5), {}, 1}, {})[0], 84.95, 0.02);
  const TimeGrid outside{from_seconds(5), kTrackStep, 2};
  EXPECT_THAT(pitch_track(view_of(tone, kRate), outside, {}), Each(0.0F));
  EXPECT_THAT(formant_track(view_of(tone, kRate), outside, {}), Each(Formants{}));
  EXPECT_TRUE(pitch_track(view_of(tone, kRate), {}, {}).empty());
}

TEST_F(Voice, AStreamedFileGivesTheTracksOfTheWholeSound) {
  write_wav(at("a.wav"), glides(true, 1, 1, 128), kRate);
  const std::vector<float> samples = read_all({.path = at("a.wav")}, kRate);
  SoundView whole = view_of(samples, kRate);
  whole.peak = std::max(std::ranges::max(samples), -std::ranges::min(samples));
  const VoiceTracks tracks = track_voice(at("a.wav"), {}, {.pitch = true, .intensity = true}, {});
  const TimeGrid grid{.step = kTrackStep, .count = 12'800};
  EXPECT_EQ(tracks.pitch, pitch_track(whole, grid, {}));
  EXPECT_EQ(tracks.intensity, intensity_track(whole, grid, {}));
}

TEST_F(Voice, TracksAgreeWithPraat) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"timit/faem0_sa1.flac", "saa-mp3/afrikaans1.mp3", "saa-mp3/english20.mp3"}) {
    const int rate = open_decoder(real_data(name))->sample_rate();
    write_wav(at("a.wav"), read_all({real_data(name), {between(0, 8)}}, rate), rate);
    const std::string command =
        fmt::format("praat_nogui --no-pref-files --run '{}' '{}' '{}'", fixture("tracks.praat").string(),
                    at("a.wav").string(), at("a.csv").string());
    ASSERT_EQ(std::system(command.c_str()), 0);
    const VoiceTracks ours = track_voice(at("a.wav"), {}, {true, true, true}, {});
    std::array<std::vector<double>, 4> errors;
    double same_voicing = 0;
    const std::vector<TableRow> rows = csv_rows(read_file(at("a.csv")));
    for (std::size_t frame = 0; frame < rows.size(); ++frame) {
      const auto praat = [&](std::size_t column) { return parse_number(rows[frame].cells[column]).value_or(0); };
      same_voicing += (praat(0) > 0) == (ours.pitch[frame] > 0) ? 1 : 0;
      if (praat(0) == 0 || ours.pitch[frame] == 0) continue;
      const std::array values{ours.pitch[frame], ours.formants[frame][0], ours.formants[frame][1],
                              ours.intensity[frame]};
      for (std::size_t column = 0; column < values.size(); ++column)
        errors[column].push_back(std::abs(values[column] / praat(column) - 1));
    }
    EXPECT_GT(same_voicing / static_cast<double>(rows.size()), 0.95) << name;
    EXPECT_LT(quantile_of(errors[0], 0.95), 0.05) << name;
    EXPECT_LT(quantile_of(errors[1], 0.5), 0.02) << name;
    EXPECT_LT(quantile_of(errors[2], 0.5), 0.02) << name;
    EXPECT_LT(quantile_of(errors[3], 0.5), 0.002) << name;
  }
}

TEST_F(Voice, IntervalsAreMeasuredInTheirSpeakersRange) {
  std::vector<float> samples = vowel(60, 1);
  samples.resize(2 * samples.size());
  write_wav(at("audio/low.wav"), samples, kRate);
  Project project = Project::open_or_create(at("study.isogloss"));
  import_into(project, {.paths = {at("audio")}}, {});
  const RecordingId id = load_corpus(project).recordings.at(0).id;
  EXPECT_THAT(error_of([&] { measure_intervals(project, id, "", {}); }), testing::HasSubstr("no labelled interval"));
  Tier vowels{.recording = id,
              .name = "vowels",
              .annotations = {{.span = between(0.2, 0.8), .text = "=a"},
                              {.span = between(0.8, 1.4)},
                              {.span = between(1.5, 1.5), .text = "pause"},
                              {.span = between(3, 4), .text = "beyond"}}};
  Tier excluded{.recording = id, .name = "excluded", .annotations = {{.span = between(0, 1), .text = "x"}}};
  add_tier(project, vowels);
  add_tier(project, excluded);
  EXPECT_EQ(csv_rows(measure_intervals(project, id, "vowels", {})).at(1).cells[7], "");

  EXPECT_THAT(error_of([&] { save_voice_range(project, "low", {.pitch_floor = 700}); }), testing::HasSubstr("floor"));
  save_voice_range(project, "low", {.pitch_floor = 50});
  const std::vector<TableRow> rows = csv_rows(measure_intervals(project, {}, "", {}));
  ASSERT_EQ(rows.size(), 4U);
  const std::vector<std::string>& cells = rows[1].cells;
  EXPECT_THAT(std::span(cells).first(8),
              testing::ElementsAre("low", "low", "vowels", "'=a", "0.2", "0.8", "0.6", "60"));
  EXPECT_NEAR(std::stod(cells[8]), 700, 20);
  EXPECT_NEAR(std::stod(cells[9]), 1200, 30);
  EXPECT_THAT(std::span(rows[2].cells).subspan(6), testing::ElementsAre("0", "", "", "", "", "-300"));
  EXPECT_THAT(std::span(rows[3].cells).subspan(7), testing::Each(""));
}

TEST_F(Voice, TheDetectorAgreesWithPeopleOnClearTelephoneAndFaintSpeech) {
  SKIP_WITHOUT_DATA();
  for (const auto& [rate, gain] : {std::pair(16'000, 1.0F), {8000, 1.0F}, {16'000, 0.03F}}) {
    double both = 0;
    double marked = 0;
    double found = 0;
    for (const auto& entry : std::filesystem::directory_iterator(real_data("vad"))) {
      if (entry.path().extension() != ".wav") continue;
      std::vector<float> samples = read_all({.path = entry.path()}, rate);
      for (float& sample : samples) sample *= gain;
      write_wav(at("a.wav"), samples, rate);
      const auto cells = csv_rows(read_file(Path(entry).replace_extension(".scv"))).front().cells;
      std::vector<TimeSpan> truth;
      for (std::size_t cell = 1; cell + 2 < cells.size(); cell += 3) {
        if (cells[cell + 2] == "1") truth.push_back(between(std::stod(cells[cell]), std::stod(cells[cell + 1])));
      }
      const std::vector<TimeSpan> speech = detect_speech({.path = at("a.wav")}, kDefaultSpeechThreshold, {});
      both += to_seconds(total_length(intersect_spans(speech, truth)));
      marked += to_seconds(total_length(truth));
      found += to_seconds(total_length(speech));
    }
    fmt::print("{} Hz, gain {}: precision {:.3f}, recall {:.3f}\n", rate, gain, both / found, both / marked);
    EXPECT_GT(both / found, 0.935) << rate << " Hz, gain " << gain;
    EXPECT_GT(both / marked, rate == 8000 ? 0.895 : 0.94) << rate << " Hz, gain " << gain;
  }
}

TEST(SpeechDetector, KeepsSinging) {
  SKIP_WITHOUT_DATA();
  const auto detect = [](const char* name) {
    return detect_speech({.path = real_data("singing/solo") / name}, kDefaultSpeechThreshold, {});
  };
  const std::vector<TimeSpan> sung = detect("vocadito_1.wav");
  double pitched = 0;
  double kept = 0;
  for (const TableRow& row : csv_rows(read_file(real_data("singing/solo/vocadito_1_f0.csv")))) {
    if (row.cells.size() < 2 || std::stod(row.cells[1]) <= 0) continue;
    ++pitched;
    kept += covers(sung, from_seconds(std::stod(row.cells[0]))) ? 1 : 0;
  }
  EXPECT_GT(kept / pitched, 0.98);
  EXPECT_GT(to_seconds(total_length(detect("singing-female.wav"))), 5.4);
}

TEST_F(Voice, TheDetectorKeepsAHeldNoteButNotABleepHumOrNoise) {
  const auto seconds_found = [&](const std::vector<float>& samples) {
    write_wav(at("a.wav"), samples, kRate);
    return to_seconds(total_length(detect_speech({.path = at("a.wav")}, kDefaultSpeechThreshold, {})));
  };
  EXPECT_NEAR(seconds_found(vowel(330, 9, kRate, 0.02)), 9, 0.1);
  EXPECT_EQ(seconds_found(sine(1000, 3)), 0);
  std::vector<float> hum = sine(100, 20, kRate, 0.003F);
  std::ranges::transform(hum, noise(20, 0.001F, 1), hum.begin(), std::plus());
  EXPECT_EQ(seconds_found(hum), 0);
  EXPECT_EQ(seconds_found(noise(3, 0.1F, 1)), 0);
  EXPECT_EQ(seconds_found(std::vector<float>(100)), 0);
}

TEST(SpeechDetector, ClosesShortGapsDropsClicksAndTakesCorrections) {
  std::vector<float> scores(200);
  for (const auto& [first, count] : {std::pair(10, 20), {35, 15}, {80, 3}, {150, 50}})
    std::fill_n(scores.begin() + first, count, first < 100 ? 0.9F : 0.5F);
  EXPECT_EQ(speech_spans(scores, 0.4F), (std::vector{between(0.1, 0.5), between(1.5, 2)}));
  EXPECT_EQ(speech_spans(scores, 0.6F), std::vector{between(0.1, 0.5)});
  const std::array tiers{Tier{.name = "Voice corrections",
                              .annotations = {{.span = between(0.4, 0.7), .text = "speech"},
                                              {.span = between(1.6, 1.7), .text = "Silence"}}},
                         Tier{.name = "words", .annotations = {{.span = between(0, 2), .text = "silence"}}}};
  EXPECT_EQ(correct_speech(speech_spans(scores, 0.4F), tiers),
            (std::vector{between(0.1, 0.7), between(1.5, 1.6), between(1.7, 2)}));
}

}  // namespace
}  // namespace isogloss::test
