#include "core/jobs/demo.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/project/corpus_store.h"

namespace isogloss {
namespace {

struct DemoAccent {
  const char* name;
  const char* voice;
  const char* country;
  std::array<const char*, 4> towns;
};

constexpr std::array<DemoAccent, 6> kAccents{{
    {"American", "gmw/en-US", "United States", {"Omaha", "Des Moines", "Denver", "Sacramento"}},
    {"Caribbean", "gmw/en-029", "Jamaica", {"Kingston", "Montego Bay", "Spanish Town", "Mandeville"}},
    {"Lancashire", "gmw/en-GB-x-gbclan", "United Kingdom", {"Lancaster", "Preston", "Blackburn", "Burnley"}},
    {"Received Pronunciation", "gmw/en-GB-x-rp", "United Kingdom", {"Oxford", "Cambridge", "Windsor", "Guildford"}},
    {"Scottish", "gmw/en-GB-scotland", "United Kingdom", {"Glasgow", "Edinburgh", "Aberdeen", "Dundee"}},
    {"West Midlands", "gmw/en-GB-x-gbcwmd", "United Kingdom", {"Birmingham", "Wolverhampton", "Dudley", "Walsall"}},
}};

/// No timbre serves two speakers of one accent. The last two speakers of each are left for Predict to label.
constexpr std::array kTimbres{"m1", "f1", "m2", "f2", "m3",    "f3",   "m4",    "f4",    "m5",
                              "f5", "m6", "m7", "m8", "linda", "paul", "steph", "david", "belinda"};
constexpr std::size_t kUnlabelledPerAccent = 2;
constexpr std::size_t kTakes = 2;

constexpr std::array kSentences{
    "My father parked the car in the yard behind the old barn.",
    "Nobody knows how the brown cow got out of the house.",
    "After a warm bath, the nurse took the last bus to work.",
    "I might buy a white kite on Friday if the price is right.",
    "The boat came home slowly along the northern coast.",
    "Her brother put butter and honey on a thick cut of bread.",
    "They say the rain may stay away from the lake today.",
    "A good cook should look at the book before making soup.",
    "We thought the water was far too cold for our daughter.",
    "Thirty birds were heard near the church early this morning.",
    "Ask the class to dance on the grass at half past four.",
    "The boys enjoyed the noise of the crowd down in the town.",
    "There is a square chair at the top of the narrow stairs.",
    "Some young cousins are coming up for lunch on Sunday.",
    "I lost a lot of coffee when the dog ran across the shop.",
    "Those roads go over the moor and close in the snow.",
    "Three green leaves fell between the trees by the stream.",
    "It was a pity that the city was so busy and so dirty.",
    "The new tune was due to be played on Tuesday at noon.",
    "Her mother would rather wear the other leather jacket.",
    "Five tired miners climbed the high side of the island.",
    "Can you carry that bag of apples back to the van?",
    "More horses were bought before the short autumn storm.",
    "We are sure to hear the farmer cheer from over here.",
};

Speech speak_take(const SyntheticVoice& voice, Random& random) {
  std::vector<const char*> chosen;
  std::ranges::sample(kSentences, std::back_inserter(chosen), 2, random);
  Speech speech = synthesise(fmt::format("{} {}", chosen[0], chosen[1]), voice);
  // A moment of quiet room before the speech, and its hiss throughout.
  speech.samples.insert(speech.samples.begin(), static_cast<std::size_t>(speech.rate / 4), 0.0F);
  const float hiss = random_between(random, 0.0005F, 0.003F);
  for (float& sample : speech.samples) sample = 0.8F * sample + random_between(random, -hiss, hiss);
  return speech;
}

}  // namespace

ImportReport make_demo(Project& project, const Monitor& monitor) {
  if (!load_corpus(project, WithRemoved::Yes).recordings.empty()) {
    throw Error(project.path().string() + " already holds recordings. Name a new project for the demo.");
  }
  const Path folder = project.side_folder() / "synthetic-speech";
  Random random = make_random(1, Stream::Demo);
  std::string table = "file,accent,country,home town,speaker\n";
  constexpr std::size_t kSpeakers = kAccents.size() * kTimbres.size();
  for (std::size_t speaker = 0; speaker < kSpeakers; ++speaker) {
    monitor.report("Making synthetic voices", static_cast<double>(speaker) / kSpeakers);
    const DemoAccent& accent = kAccents.at(speaker % kAccents.size());
    const std::size_t timbre = speaker / kAccents.size();
    const SyntheticVoice voice{.accent = accent.voice,
                               .variant = kTimbres.at(timbre),
                               .words_per_minute = static_cast<int>(random_between(random, 150, 190)),
                               .pitch = static_cast<int>(random_between(random, 35, 65))};
    const bool is_labelled = timbre + kUnlabelledPerAccent < kTimbres.size();
    const std::string id = fmt::format("synthetic-{:03}", speaker + 1);
    for (std::size_t take = 1; take <= kTakes; ++take) {
      const std::string file = fmt::format("{}-{}.wav", id, take);
      const Speech speech = speak_take(voice, random);
      write_wav(folder / file, speech.samples, speech.rate);
      table += fmt::format("{0},{1},{2},\"{3}, {2}\",{4}\n", file, is_labelled ? accent.name : "", accent.country,
                           accent.towns.at(timbre % accent.towns.size()), id);
    }
  }
  write_file(folder / "speakers.csv", table);
  return import_into(project, {.paths = {folder}, .table = folder / "speakers.csv", .synthetic = true}, monitor);
}

}  // namespace isogloss
