#include "tests/support/spoken_corpus.h"

#include <fmt/core.h>

#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/base/written_words.h"
#include "core/jobs/import.h"
#include "core/project/corpus_store.h"
#include "core/project/tier_store.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

/// Each speaker starts at another time and has another noise. Playing the sound faster gives another voice.
std::vector<Tier> write_reading(const Path& file, bool is_odd, int speaker) {
  const std::vector<WrittenWord> words = split_words(kPlainReading);
  std::vector<std::string> written(words.size());
  std::ranges::transform(words, written.begin(), &WrittenWord::written);
  if (is_odd) written[3] = "shoe";
  const auto [speech, phones] = pronounce(written, "en-us");
  const int rate = speech.rate + 60 * (speaker - 3);
  const Ticks lead = from_seconds(0.1 + 0.15 * speaker);
  std::vector<float> samples = noise(to_seconds(lead) + 0.3 + static_cast<double>(speech.samples.size()) / rate, 0.002F,
                                     static_cast<unsigned>(2 * speaker + (is_odd ? 1 : 0)), rate);
  const auto first = samples.begin() + sample_at(lead, rate);
  std::transform(speech.samples.begin(), speech.samples.end(), first, first, std::plus());
  write_wav(file, samples, rate);

  std::vector<Tier> tiers{{.name = "said"}, {.name = "sounds"}};
  for (const SpokenPhone& phone : phones) {
    const TimeSpan span{lead + phone.span.start * speech.rate / rate, lead + phone.span.end * speech.rate / rate};
    if (phone.word == tiers[0].annotations.size())
      tiers[0].annotations.push_back({.span = span, .text = words[phone.word].label});
    tiers[0].annotations.back().span.end = span.end;
    tiers[1].annotations.push_back({.span = span, .text = phone.ipa});
  }
  return tiers;
}

}  // namespace

Project make_spoken_project(const Path& folder, int speakers_per_class) {
  std::map<std::string, std::vector<Tier>> tiers;
  std::string table = "file,reading,speaker\n";
  for (const std::string reading : {"plain", "odd"}) {
    for (int speaker = 1; speaker <= speakers_per_class; ++speaker) {
      const std::string name = fmt::format("{}-{}", reading, speaker);
      tiers[name] = write_reading(folder / "audio" / (name + ".wav"), reading == "odd", speaker);
      table += fmt::format("{0}.wav,{1},{0}\n", name, reading);
    }
  }
  write_file(folder / "labels.csv", table);
  Project project = Project::open_or_create(folder / "study.isogloss");
  import_into(project, {.paths = {folder / "audio"}, .table = folder / "labels.csv"}, {});
  for (const Recording& recording : load_corpus(project).recordings) {
    for (Tier& tier : tiers.at(recording.name)) {
      tier.recording = recording.id;
      add_tier(project, tier);
    }
  }
  return project;
}

}  // namespace isogloss::test
