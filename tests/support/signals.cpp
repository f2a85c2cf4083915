#include "tests/support/signals.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/jobs/import.h"

namespace isogloss::test {

std::vector<float> sine(double hz, double seconds, int rate, float amplitude) {
  std::vector<float> samples(static_cast<std::size_t>(std::lround(seconds * rate)));
  for (std::size_t n = 0; n < samples.size(); ++n) {
    samples[n] = amplitude * static_cast<float>(std::sin(2 * std::numbers::pi * hz * static_cast<double>(n) / rate));
  }
  return samples;
}

std::vector<float> noise(double seconds, float amplitude, unsigned seed, int rate) {
  Random random(seed);
  std::vector<float> samples(static_cast<std::size_t>(std::lround(seconds * rate)));
  for (float& sample : samples) sample = random_between(random, -amplitude, amplitude);
  return samples;
}

std::vector<float> read_all(const AudioSource& source, int rate) {
  std::vector<float> samples;
  stream_audio(source, rate, {},
               [&](std::span<const float> block) { samples.insert(samples.end(), block.begin(), block.end()); });
  return samples;
}

std::vector<float> glides(bool rising, unsigned speaker, unsigned take, double seconds) {
  std::vector<float> samples = noise(seconds, 0.002F, 100 * speaker + 2 * take + (rising ? 1 : 0));
  const double lowest_hz = 300 + (37 * speaker) % 101;
  double phase = 0;
  for (std::size_t n = 0; n < samples.size(); ++n) {
    const double place = std::fmod(static_cast<double>(n) / kRate, 0.45) / 0.3 - 0.5;
    if (place < 0) continue;
    phase += 2 * std::numbers::pi * lowest_hz * std::pow(3, rising ? place : 1 - place) / kRate;
    for (int harmonic = 1; harmonic <= 3; ++harmonic)
      samples[n] += static_cast<float>(0.2 * std::sin(harmonic * phase) / harmonic);
  }
  return samples;
}

Path write_glide_corpus(const Path& folder, const GlideCorpus& corpus) {
  std::string table = "file,tune,speaker\n";
  for (const std::string tune : {"rising", "falling"}) {
    for (unsigned speaker = 1; speaker <= corpus.speakers_per_class; ++speaker) {
      for (unsigned take = 1; take <= corpus.takes; ++take) {
        const std::string name = fmt::format("{}-{}-{}.wav", tune, speaker, take);
        write_wav(folder / name, glides(tune == "rising", speaker, take, corpus.seconds), kRate);
        table += fmt::format("{0},{1},{1}-{2}\n", name, tune, speaker);
      }
    }
  }
  write_file(folder / "labels.csv", table);
  return folder / "labels.csv";
}

Project make_glide_project(const Path& folder, const GlideCorpus& corpus) {
  const Path table = write_glide_corpus(folder / "audio", corpus);
  Project project = Project::open_or_create(folder / "study.isogloss");
  import_into(project, {.paths = {folder / "audio"}, .table = table}, {});
  return project;
}

}  // namespace isogloss::test
