// How often the audit is right on real recordings, and how it grows:
//   isogloss-audit DATA hum|luck|repeats|growth
// DATA holds saa, saa-mp3, timit and common-voice.

#include "core/jobs/audit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>

#include "core/audio/wav_writer.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/eval/probes.h"
#include "core/features/sound_matching.h"
#include "core/formats/table.h"
#include "core/jobs/import.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"
#include "tests/support/signals.h"

namespace isogloss {
namespace {

constexpr int kArchiveRate = 8000;
constexpr std::size_t kSpeakers = 60;

std::vector<Path> sample_files(const Path& folder, const std::string& extension, std::size_t most = 10'000) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.push_back(entry);
  }
  std::ranges::sort(files);
  std::ranges::shuffle(files, Random(1));
  files.resize(std::min(most, files.size()));
  return files;
}

/// The first is in class 0, the second in class 1, and so on.
Run audit_alternate_labels(Project& project, std::span<const Recording> recordings, std::uint32_t seed) {
  std::vector<RunRecording> items;
  for (const Recording& recording : recordings)
    items.push_back({recording.id, recording.name, recording.name, items.size(), items.size() % 2, {}, HeldOut()});
  const Run run{.request = {.label = "coin", .seed = seed}, .classes = {"heads", "tails"}};
  return audit_run(project, {.run = save_run(project, run, items, {})}, {});
}

void measure_hum(const Path& data, const Path& scratch) {
  std::vector<std::vector<float>> sounds;
  for (const Path& file : sample_files(data / "saa/audio", ".opus", kSpeakers))
    sounds.push_back(test::read_all({.path = file}, kArchiveRate));
  for (const double below : {30, 40, 50}) {
    fmt::print("{} dB below the recording:", below);
    for (const double hz : {50, 60, 100, 120, 1000}) {
      const Path folder = scratch / fmt::format("{}-{}", below, hz);
      for (std::size_t index = 0; std::vector<float> sound : sounds) {
        const auto count = static_cast<double>(sound.size());
        const double power = std::inner_product(sound.begin(), sound.end(), sound.begin(), 0.0) / count;
        const auto amplitude = static_cast<float>(std::sqrt(2 * power) * std::pow(10, -below / 20));
        const auto hum = test::sine(hz, count / kArchiveRate, kArchiveRate, index % 2 == 0 ? amplitude : 0);
        std::ranges::transform(sound, hum, sound.begin(), std::plus());
        write_wav(folder / fmt::format("{:03}.wav", index++), sound, kArchiveRate);
      }
      Project project = Project::open_or_create(folder / "hum.isogloss");
      import_into(project, {.paths = {folder}}, {});
      const Finding found = audit_alternate_labels(project, load_corpus(project).recordings, 1).findings.front();
      fmt::print("  {} Hz {:.2f} {}", hz, found.score, standing_name(found.standing));
    }
    fmt::print("\n");
  }
}

void measure_luck(const Path& data, const Path& scratch) {
  Project project = Project::open_or_create(scratch / "luck.isogloss");
  import_into(project, {.paths = sample_files(data / "saa/audio", ".opus", 400), .table = data / "saa/speakers.csv"},
              {});
  std::vector<Recording> recordings = load_corpus(project).recordings;
  std::erase_if(recordings, [](const Recording& recording) { return !recording.has_audio(); });
  constexpr std::uint32_t kSeeds = 100;
  int flagged = 0;
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) {
    std::ranges::shuffle(recordings, Random(seed));
    const Run run = audit_alternate_labels(project, std::span(recordings).first(kSpeakers), seed);
    flagged += audit_warning(run).empty() ? 0 : 1;
    for (const Finding& finding : run.findings) {
      if (finding.standing == Standing::Suspicious) fmt::print("seed {}: {}\n", seed, finding.explanation);
    }
  }
  fmt::print("Random labels on {} speakers: something is flagged in {} of {} seeds.\n", kSpeakers, flagged, kSeeds);
}

std::vector<SoundProfile> profile_all(std::span<const Path> files) {
  std::vector<SoundProfile> profiles(files.size());
  parallel_for(files.size(), {}, {},
               [&](std::size_t index) { profiles[index] = profile_sound({.path = files[index]}, {}); });
  return profiles;
}

std::vector<MatchedPair> copies_among(std::span<const SoundProfile> profiles) {
  std::vector<const Fingerprint*> prints(profiles.size());
  std::ranges::transform(profiles, prints.begin(), [](const SoundProfile& profile) { return &profile.fingerprint; });
  return find_copies(prints, {});
}

/// Each speaker with several clips is split into two in turn.
void measure_split_speakers(const std::string& name, std::span<const Path> files,
                            std::span<const std::string> speakers) {
  const std::vector<SoundProfile> profiles = profile_all(files);
  std::map<std::string, std::vector<VoicePrint>> clips;
  for (std::size_t index = 0; index < files.size(); ++index) clips[speakers[index]].push_back(profiles[index].voice);
  const auto pairs_with_split = [&](const std::string& split) {
    std::vector<VoicePrint> voices(2);
    for (const auto& [speaker, own] : clips) {
      if (speaker != split) voices.emplace_back();
      for (std::size_t clip = 0; clip < own.size(); ++clip)
        join_voices(speaker == split ? voices[clip % 2] : voices.back(), own[clip]);
    }
    const bool are_both_heard = can_be_matched(voices[0]) && can_be_matched(voices[1]);
    std::erase_if(voices, std::not_fn(can_be_matched));
    return are_both_heard || split.empty() ? find_same_voices(voices, {}) : std::vector<MatchedPair>();
  };
  std::size_t tried = 0;
  std::ptrdiff_t found = 0;
  for (const auto& [speaker, own] : clips) {
    tried += own.size() > 1 ? 1 : 0;
    found += std::ranges::count(pairs_with_split(speaker), MatchedPair(0, 1));
  }
  fmt::print("{}: {} speakers, {} false pairs of voices, {} of recordings; {} of {} split speakers found\n", name,
             clips.size(), pairs_with_split({}).size(), copies_among(profiles).size(), found, tried);
}

void measure_repeats(const Path& data) {
  std::vector<Path> files = sample_files(data / "timit", ".flac");
  std::vector<std::string> speakers(files.size());
  std::ranges::transform(files, speakers.begin(),
                         [](const Path& file) { return file.filename().string().substr(0, 5); });
  measure_split_speakers("timit", files, speakers);
  files.clear();
  speakers.clear();
  for (const TableRow& row : read_table(data / "common-voice/validated.tsv").rows) {
    speakers.push_back(row.cells[0]);
    files.push_back(data / "common-voice/clips" / row.cells[1]);
  }
  measure_split_speakers("common-voice", files, speakers);

  files = sample_files(data / "saa/audio", ".opus");
  std::ranges::copy(sample_files(data / "saa-mp3", ".mp3"), std::back_inserter(files));
  const std::vector<SoundProfile> profiles = profile_all(files);
  std::vector<VoicePrint> voices(profiles.size());
  std::ranges::transform(profiles, voices.begin(), &SoundProfile::voice);
  for (const auto& [what, pairs] :
       {std::pair("copies", copies_among(profiles)), {"voices", find_same_voices(voices, {})}}) {
    fmt::print("saa and saa-mp3, {} {}:", pairs.size(), what);
    for (const auto& [one, other] : pairs)
      fmt::print(" {}={}", files[one].filename().string(), files[other].filename().string());
    fmt::print("\n");
  }
}

/// On real profiles, each varied so that it stands for many speakers.
void measure_growth(const Path& data) {
  const std::vector<SoundProfile> real = profile_all(sample_files(data / "saa/audio", ".opus", 200));
  Random random(1);
  for (const std::size_t count : {1000U, 10'000U}) {
    std::vector<SoundProfile> profiles;
    std::vector<VoicePrint> voices;
    std::vector<Case> cases;
    Matrix bands(count, SoundProfile::kBackgroundBands);
    Matrix tones(count, real.front().tones.size());
    for (std::size_t index = 0; index < count; ++index) {
      SoundProfile& profile = profiles.emplace_back(real[index % real.size()]);
      const auto mask = static_cast<std::uint32_t>(random());
      for (std::uint32_t& word : profile.fingerprint) word = word == 0 ? 0 : word ^ mask;
      for (float& value : profile.voice.mean) value += random_between(random, -3, 3);
      voices.push_back(std::move(profile.voice));
      cases.push_back({index, index % real.size() % 9});
      std::ranges::copy(profile.background, bands.row(index).begin());
      std::ranges::copy(profile.tones, tones.row(index).begin());
    }
    const auto cpu_seconds = [](const auto& work) {
      const std::clock_t start = std::clock();
      work();
      return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    fmt::print("{} speakers, CPU seconds: non-speech {:.2f}, copies {:.2f}, voices {:.2f}\n", count,
               cpu_seconds([&] { probe_measures(cases, bands, tones, 1, {}); }),
               cpu_seconds([&] { copies_among(profiles); }), cpu_seconds([&] { find_same_voices(voices, {}); }));
  }
}

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) try {
  using namespace isogloss;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string what = words.size() == 2 ? words[1] : "";
  const Path scratch = scratch_name(std::filesystem::temp_directory_path() / "isogloss-audit");
  std::filesystem::create_directories(scratch);
  if (what == "hum") {
    measure_hum(words[0], scratch);
  } else if (what == "luck") {
    measure_luck(words[0], scratch);
  } else if (what == "repeats") {
    measure_repeats(words[0]);
  } else if (what == "growth") {
    measure_growth(words[0]);
  } else {
    std::fputs("Wrong usage: see the top of tests/bench/audit.cpp.\n", stderr);
  }
  std::filesystem::remove_all(scratch);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
