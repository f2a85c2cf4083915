#pragma once

#include <vector>

#include "core/audio/stream.h"
#include "core/project/project.h"

namespace isogloss::test {

constexpr int kRate = 16'000;

std::vector<float> sine(double hz, double seconds, int rate = kRate, float amplitude = 0.5F);
std::vector<float> noise(double seconds, float amplitude, unsigned seed, int rate = kRate);
std::vector<float> read_all(const AudioSource& source, int rate);

/// Bursts of a buzz over faint noise, whose pitch glides up or down. Each `speaker` has its own pitch and noise.
std::vector<float> glides(bool rising, unsigned speaker, unsigned take, double seconds);

struct GlideCorpus {
  unsigned speakers_per_class = 6;
  unsigned takes = 1;
  double seconds = 3;
};

/// Writes "rising-1-1.wav" and so on, and labels.csv with the columns file, tune and speaker. Returns the table.
Path write_glide_corpus(const Path& folder, const GlideCorpus& corpus = {});
/// The same, imported into "study.isogloss" in the folder.
Project make_glide_project(const Path& folder, const GlideCorpus& corpus = {});

}  // namespace isogloss::test
