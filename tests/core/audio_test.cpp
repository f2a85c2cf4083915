#include <sndfile.hh>

#include "core/audio/audio_info.h"
#include "core/audio/sample_store.h"
#include "core/audio/sound_sketch.h"
#include "core/audio/wav_writer.h"
#include "core/features/levels.h"
#include "core/formats/table.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

using Audio = Sandbox;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

void write_sound(const Path& path, int format, int channels, const std::vector<float>& samples) {
  SndfileHandle(path.c_str(), SFM_WRITE, format, channels, kRate).write(samples.data(), std::ssize(samples));
}

TEST_F(Audio, AveragesChannelsAndSilencesBrokenSamples) {
  write_sound(at("a.wav"), SF_FORMAT_WAV | SF_FORMAT_FLOAT, 2, {0.5F, 0.25F, NAN, 0, -1, 0, INFINITY, 1});
  EXPECT_EQ(read_all({.path = at("a.wav")}, kRate), (std::vector{0.375F, 0.0F, -0.5F, 0.0F}));
}

TEST_F(Audio, ResamplesToTheRightLengthAndWave) {
  write_wav(at("a.wav"), sine(440, 1.0001, 44'100), 44'100);
  const auto samples = read_all({.path = at("a.wav")}, 24'000);
  ASSERT_EQ(samples.size(), 24'003U);  // ⌈44104 · 24000 / 44100⌉
  const auto expected = sine(440, 1, 24'000);
  for (std::size_t n = 500; n < 23'000; ++n) ASSERT_NEAR(samples[n], expected[n], 1e-3);
}

TEST_F(Audio, JoinsSpansToTheSampleAcrossBlocks) {
  write_wav(at("a.wav"), noise(4, 0.5F, 1), kRate);
  const auto all = read_all({.path = at("a.wav")}, kRate);
  AudioSource source{.path = at("a.wav")};
  std::vector<float> expected;
  for (const auto& [first, end] : {std::pair{3, 10}, {16'000, 16'384}, {16'390, 50'000}, {63'990, 70'000}}) {
    source.spans.push_back({time_of_sample(first, kRate), time_of_sample(end, kRate)});
    expected.insert(expected.end(), all.begin() + first, all.begin() + std::min(end, 64'000));
  }
  EXPECT_EQ(read_all(source, kRate), expected);
}

TEST_F(Audio, DecodesNoFurtherThanIsWanted) {
  write_wav(at("a.wav"), noise(20, 0.5F, 1), kRate);
  std::int64_t given = 0;
  stream_mono(
      *open_decoder(at("a.wav")), {}, [&](std::span<const float> block) { given += std::ssize(block); }, {}, kRate);
  EXPECT_GE(given, kRate);
  EXPECT_LT(given, 3 * kRate);
}

TEST_F(Audio, NarrowsJoinedSpansInTheFilesOwnTime) {
  const auto span = [](double start, double end) { return TimeSpan{from_seconds(start), from_seconds(end)}; };
  const AudioSource source{.spans = {span(10, 12), span(20, 23)}};
  EXPECT_THAT(narrow_source(source, std::array{span(0.5, 1), span(1.5, 3), span(4, 5)}).spans,
              testing::ElementsAre(span(10.5, 11), span(11.5, 12), span(20, 21), span(22, 23)));
}

TEST_F(Audio, AddsTheSameNoiseAtEveryReading) {
  write_wav(at("a.wav"), std::vector<float>(kRate), kRate);
  const AudioSource source{.path = at("a.wav"), .noise = 0.1F, .noise_seed = 3};
  EXPECT_NEAR(rms_level(source, {}), 0.1, 0.003);
  EXPECT_EQ(read_all(source, kRate), read_all(source, kRate));
}

TEST_F(Audio, GoesByContentNotByName) {
  for (const int format :
       {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_OPUS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    write_sound(at("a.wav"), format, 1, sine(440, 2));
    EXPECT_NEAR(to_seconds(inspect_audio(at("a.wav"), {}).duration), 2, 0.01);
  }
}

TEST_F(Audio, ATruncatedFileGivesWhatItHasAndSaysSo) {
  for (const int format :
       {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_AU | SF_FORMAT_PCM_16,
        SF_FORMAT_CAF | SF_FORMAT_PCM_16, SF_FORMAT_NIST | SF_FORMAT_PCM_16, SF_FORMAT_W64 | SF_FORMAT_PCM_16,
        SF_FORMAT_RF64 | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_OPUS,
        SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    SCOPED_TRACE(testing::Message() << std::hex << format);
    write_sound(at("whole"), format, 1, noise(8, 0.3F, 1));
    EXPECT_FALSE(inspect_audio(at("whole"), {}).truncated);
    const std::string bytes = read_file(at("whole"));
    const AudioInfo cut = inspect_audio(write("cut", bytes.substr(0, bytes.size() / 2)), {});
    EXPECT_TRUE(cut.truncated);
    EXPECT_NEAR(to_seconds(cut.duration), 3.5, 1.1);
    EXPECT_TRUE(looks_like_audio(at("whole")));
  }
}

TEST_F(Audio, TheSameSoundIsKnownInAnotherContainerButALikeOneIsNot) {
  SoundRegister sounds;
  const auto id_of = [&](const std::string& name, int format, const std::vector<float>& samples) {
    write_sound(at(name), format, 1, samples);
    return sounds.identify(inspect_audio(at(name), {}), name);
  };
  constexpr int kWav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
  std::vector<float> voice = glides(true, 1, 1, 3);
  EXPECT_EQ(id_of("first", kWav, voice), "first");
  EXPECT_EQ(id_of("flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, voice), "first");
  voice.insert(voice.begin(), 1024, 0.0F);
  EXPECT_EQ(id_of("padded", kWav, voice), "first");
  EXPECT_EQ(id_of("next take", kWav, glides(true, 1, 2, 3)), "next take");
  for (const auto& [name, hz, seconds] : {std::tuple("a", 440.0, 1.0), {"b", 440.5, 1.0}, {"c", 440.0, 1.01}})
    EXPECT_EQ(id_of(name, kWav, sine(hz, seconds)), name);
}

TEST_F(Audio, JoinedFilesAreDecodedToTheEndOfTheLast) {
  for (const int format :
       {SF_FORMAT_OGG | SF_FORMAT_OPUS, SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    write_sound(at("a"), format, 1, noise(2, 0.3F, 1));
    write_sound(at("b"), format, 1, noise(3, 0.3F, 2));
    const Path joined = write("joined", read_file(at("a")) + read_file(at("b")));
    EXPECT_NEAR(to_seconds(inspect_audio(joined, {}).duration), 5, 0.25) << std::hex << format;
  }
}

TEST_F(Audio, NamesWhyAFileIsNoUse) {
  write_wav(at("bare.wav"), {}, kRate);
  EXPECT_THAT(error_of([&] { inspect_audio(write("empty.wav", ""), {}); }), HasSubstr("empty"));
  EXPECT_THAT(error_of([&] { inspect_audio(write("text.mp3", "Dear reader, this is a letter."), {}); }),
              HasSubstr("not audio"));
  EXPECT_THAT(error_of([&] { inspect_audio(at("bare.wav"), {}); }), HasSubstr("no sound"));
}

TEST_F(Audio, TellsSilenceFromQuietSound) {
  write_wav(at("offset.wav"), std::vector(8000, 0.3F), kRate);
  write_wav(at("quiet.wav"), sine(200, 1, kRate, 0.001F), kRate);
  EXPECT_TRUE(inspect_audio(at("offset.wav"), {}).silent);
  EXPECT_FALSE(inspect_audio(at("quiet.wav"), {}).silent);
}

TEST_F(Audio, FindsTheBandwidthOfUpsampledSound) {
  write_wav(at("phone.wav"), noise(2, 0.3F, 1, 8000), 8000);
  write_wav(at("wide.wav"), read_all({.path = at("phone.wav")}, 44'100), 44'100);
  EXPECT_NEAR(inspect_audio(at("wide.wav"), {}).bandwidth_hz, 4000, 200);
}

TEST_F(Audio, StoreReadsZerosOutsideItsSamples) {
  SampleStore store;
  store.append(std::vector{1.0F, 2.0F});
  store.append(std::vector{3.0F});
  std::vector<float> samples(5, 9);
  store.read(-1, samples);
  EXPECT_THAT(samples, Pointwise(FloatNear(0), std::vector{0.0F, 1.0F, 2.0F, 3.0F, 0.0F}));
}

TEST_F(Audio, DecodesAwkwardRealFilesToTheirTrueEnd) {
  SKIP_WITHOUT_DATA();
  for (const TableRow& row : read_table(real_data("audio-formats/durations.tsv")).rows) {
    const double expected = std::stod(row.cells[1]);
    const AudioInfo info = inspect_audio(real_data("audio-formats") / row.cells[0], {});
    EXPECT_NEAR(to_seconds(info.duration), expected, std::max(0.1, expected / 100)) << row.cells[0];
  }
}

}  // namespace
}  // namespace isogloss::test
