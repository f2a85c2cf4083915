#include "core/jobs/audit.h"

#include <fmt/core.h>

#include <numbers>

#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/eval/probes.h"
#include "core/jobs/import.h"
#include "core/project/run_weights.h"
#include "tests/core/training_fixture.h"

namespace isogloss::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Probes, HolmsCorrectionHasItsKnownValues) {
  using testing::DoubleEq;
  EXPECT_THAT(holm_corrected(std::array{0.01, 0.04, 0.03, 0.005, 0.6}),
              ElementsAre(DoubleEq(0.04), DoubleEq(0.09), DoubleEq(0.09), DoubleEq(0.025), DoubleEq(0.6)));
}

TEST(Probes, LuckPassesTheTestNoMoreOftenThanItsLevelSays) {
  constexpr std::uint32_t kTries = 200;
  int passed = 0;
  for (std::uint32_t seed = 0; seed < kTries; ++seed) {
    Random random(seed);
    std::vector<Case> cases;
    std::vector<std::size_t> values;
    Matrix measures(30, 4);
    Matrix candidates(30, 40);
    for (std::size_t speaker = 0; speaker < 30; ++speaker) {
      cases.push_back({speaker, speaker < 6 ? 0U : 1U});
      values.push_back(random_index(random, 4));
    }
    for (Matrix* table : {&measures, &candidates})
      std::ranges::generate(table->values(), [&] { return random_between(random, 0, 1); });
    passed += probe_measures(cases, measures, candidates, seed, {})->p_value < 0.05 ? 1 : 0;
    passed += probe_values(cases, values, seed, {})->p_value < 0.05 ? 1 : 0;
  }
  EXPECT_LE(passed, 2 * kTries * 8 / 100);
}

TEST(Probes, AValueThatOnlyOneSpeakerHasTellsNothing) {
  std::vector<Case> cases(30);
  std::vector<std::size_t> speakers;
  for (std::size_t speaker = 0; speaker < 30; ++speaker) cases[speaker] = {speakers.emplace_back(speaker), speaker % 3};
  EXPECT_NEAR(probe_values(cases, speakers, 1, {})->score, 1.0 / 3, 1e-9);
}

/// Syllables of changing pitch and timbre. A voice has its own pitch and resonance, and a take its own syllables.
std::vector<float> babble(unsigned voice, unsigned take, bool pauses = true) {
  constexpr std::size_t kSyllable = kRate / 5;
  Random of_voice(voice);
  Random random(1000 * voice + take + 1);
  const float usual_hz = random_between(of_voice, 100, 250);
  std::array<float, 12> timbre{};
  for (float& weight : timbre) weight = std::exp(random_between(of_voice, -4, 0));
  std::vector<float> samples = noise(4, random_between(of_voice, 0.001F, 0.004F), 1000 * voice + take);
  for (std::size_t first = 0; first < samples.size(); first += kSyllable) {
    if (pauses && first / kSyllable % 5 == 2) continue;
    const float hz = usual_hz * random_between(random, 0.8F, 1.25F);
    const float glide = random_between(random, -0.15F, 0.15F);
    for (std::size_t harmonic = 1; harmonic <= timbre.size(); ++harmonic) {
      const float weight = 0.05F * timbre.at(harmonic - 1) * random_between(random, 0.3F, 1);
      for (std::size_t n = 0; n < kSyllable; ++n) {
        const float place = static_cast<float>(n) / kSyllable;
        const float cycles = hz * static_cast<float>(harmonic) * (place + glide * place * place) / 5;
        samples[first + n] +=
            weight * std::min({1.0F, 20 * place, 20 - 20 * place}) * std::sin(2 * std::numbers::pi_v<float> * cycles);
      }
    }
  }
  return samples;
}

std::vector<float> with_hum(std::vector<float> samples, double hz, float amplitude) {
  std::ranges::transform(samples, sine(hz, static_cast<double>(samples.size()) / kRate, kRate, amplitude),
                         samples.begin(), std::plus());
  return samples;
}

class Audit : public Sandbox {
 protected:
  static constexpr unsigned kSpeakers = 24;
  using Sound = std::function<std::vector<float>(unsigned speaker)>;
  using Cells = std::function<std::string(unsigned speaker)>;

  /// Speakers with even numbers are in the class “even”.
  void make(const Sound& sound, const std::string& headings = "", const Cells& cells = {}, unsigned count = kSpeakers) {
    const Path folder = at(fmt::format("study-{}", ++studies_));
    std::string table = "file,speaker,group" + headings + "\n";
    for (unsigned speaker = 0; speaker < count; ++speaker) {
      write_wav(folder / fmt::format("s{:02}.wav", speaker), sound(speaker), kRate);
      table += fmt::format("s{0:02}.wav,p{0},{1}{2}\n", speaker, speaker % 2 == 0 ? "even" : "odd",
                           cells ? cells(speaker) : "");
    }
    write_file(folder / "table.csv", table);
    project_ = Project::open_or_create(folder / "study.isogloss");
    import_into(*project_, {.paths = {folder}, .table = folder / "table.csv"}, {});
  }

  /// A run that no model made, since most checks ask nothing of one.
  isogloss::Run audit_labels(std::uint32_t shuffling = 0) {
    Corpus corpus = load_corpus(*project_);
    if (shuffling > 0) std::ranges::shuffle(corpus.recordings, Random(shuffling));
    std::vector<RunRecording> items;
    items.reserve(corpus.recordings.size());
    for (const Recording& recording : corpus.recordings)
      items.push_back(
          {recording.id, recording.name, {}, items.size(), items.size() % 2, {}, HeldOut{items.size() % 5}});
    const isogloss::Run made{
        .field = corpus.field("group").id, .request = {.label = "group"}, .classes = {"even", "odd"}};
    return audit_run(*project_, {.run = save_run(*project_, made, items, {})}, monitor());
  }

  static Finding finding(const isogloss::Run& run, const std::string& name) {
    const auto found = std::ranges::find(run.findings, name, &Finding::name);
    return found == run.findings.end() ? Finding{.name = "absent"} : *found;
  }

  static std::vector<std::string> suspects(const isogloss::Run& run) {
    std::vector<std::string> names;
    for (const Finding& item : run.findings) {
      if (item.standing == Standing::Suspicious) names.push_back(item.name);
    }
    return names;
  }

  Project& project() { return *project_; }

 private:
  std::optional<Project> project_;
  int studies_ = 0;
};

TEST_F(Audit, FaintHumInOneClassIsFoundAndNamedWithOrWithoutPauses) {
  struct Hum {
    double hz;
    bool has_pauses;
    std::string words;
  };
  for (const Hum& hum :
       {Hum{60, true, "near 60 Hz tells most, and is strongest in “even”"}, Hum{120, false, "near 120 Hz"}}) {
    make([&](unsigned speaker) {
      return with_hum(babble(speaker, 0, hum.has_pauses), hum.hz, speaker % 2 == 0 ? 0.001F : 0);
    });
    const isogloss::Run run = audit_labels();
    EXPECT_THAT(suspects(run), ElementsAre("non-speech")) << hum.hz;
    EXPECT_THAT(finding(run, "non-speech").explanation, HasSubstr(hum.words));
    EXPECT_THAT(audit_warning(load_run(project(), run.id)), HasSubstr("non-speech"));
  }
}

TEST_F(Audit, RandomLabelsRaiseNoFlag) {
  make([](unsigned speaker) { return babble(speaker, 0); }, ",sex",
       [](unsigned speaker) { return speaker % 3 == 0 ? ",f" : ",m"; });
  int quiet = 0;
  for (std::uint32_t seed = 1; seed <= 10; ++seed) quiet += suspects(audit_labels(seed)).empty() ? 1 : 0;
  EXPECT_GE(quiet, 9);
}

TEST_F(Audit, DurationAndLevelAreFoundOut) {
  make([](unsigned speaker) {
    std::vector<float> samples = babble(speaker, 0);
    samples.resize(samples.size() - std::size_t{kRate} * (speaker % 2) - std::size_t{100} * speaker);
    for (float& sample : samples) sample *= speaker % 2 == 0 ? 4.0F : 1.0F;
    return samples;
  });
  const isogloss::Run run = audit_labels();
  EXPECT_THAT(suspects(run), testing::IsSupersetOf({"duration", "level"}));
  EXPECT_THAT(finding(run, "codec").explanation, HasSubstr("All 24 speakers are alike"));
}

TEST_F(Audit, FieldsAreJudgedByWhatTheyAre) {
  make([](unsigned speaker) { return babble(speaker, 0); }, ",sex,Field worker,country,copy,tape,age",
       [](unsigned speaker) {
         return (speaker % 2 == 0 ? ",f,Ann,Peru,Even" : ",m,Bo,Chad,Odd") +
                fmt::format(",{},{}", speaker % 2 * 100 + speaker, 20 + speaker);
       });
  const isogloss::Run run = audit_labels();
  EXPECT_THAT(suspects(run), ElementsAre("field: sex", "field: Field worker"));
  EXPECT_EQ(finding(run, "field: country").standing, Standing::Expected);
  EXPECT_EQ(finding(run, "field: copy").standing, Standing::Expected);
  EXPECT_EQ(finding(run, "field: age").standing, Standing::Clear);
  EXPECT_EQ(finding(run, "field: tape").name, "absent");
  EXPECT_EQ(finding(run, "field: speaker").name, "absent");
}

TEST_F(Audit, AQuieterCutCopyAndARepeatedVoiceAreFound) {
  make([](unsigned speaker) {
    if (speaker != 20) return speaker == 21 ? babble(7, 1) : babble(speaker, 0);
    std::vector<float> copy = babble(3, 0);
    copy.erase(copy.begin(), copy.begin() + 7001);
    for (float& sample : copy) sample *= 0.2F;
    return copy;
  });
  const isogloss::Run run = audit_labels();
  EXPECT_THAT(finding(run, "duplicates").pairs, ElementsAre(testing::Pair("s03", "s20")));
  EXPECT_THAT(finding(run, "duplicates").explanation, HasSubstr("1 pair lay on both sides"));
  EXPECT_THAT(finding(run, "same voice").pairs,
              testing::UnorderedElementsAre(testing::Pair("s03", "s20"), testing::Pair("s07", "s21")));
}

TEST_F(Audit, AScoreThatRestsOnItsSourcesFallsWhenTheyAreHeldOut) {
  // Each studio has one class and a whine of its own. Neighbours in pitch have different classes.
  make([](unsigned speaker) { return with_hum(glides(true, speaker, 0, 2), 500 + 500 * (speaker % 6), 0.1F); },
       ",studio", [](unsigned speaker) { return fmt::format(",{}", speaker % 6); }, 48);
  const isogloss::Run trained = train(project(), {.label = "group", .model = "knn"}, {});
  EXPECT_THAT(suspects(trained), testing::Contains("field: studio"));
  const Finding held = finding(audit_run(project(), {.run = trained.id}, {}), "held-out source: studio");
  EXPECT_EQ(held.standing, Standing::Suspicious) << held.explanation;
  EXPECT_LT(held.score, held.baseline - 0.3);
  EXPECT_EQ(load_runs(project()).size(), 1U);
}

TEST_F(Audit, AScoreThatRestsOnWhatAllSourcesShareHolds) {
  make([](unsigned speaker) { return with_hum(glides(true, speaker, 0, 2), 1500 + 1000 * (speaker % 2), 0.3F); },
       ",source,collector", [](unsigned speaker) { return fmt::format(",{},{}", speaker / 12, speaker % 2); });
  const RunId id = train(project(), {.label = "group", .model = "knn"}, {}).id;
  const isogloss::Run run = audit_run(project(), {.run = id}, {});
  EXPECT_EQ(finding(run, "held-out source: source").standing, Standing::Clear);
  EXPECT_GT(finding(run, "held-out source: source").score, 0.7);
  EXPECT_THAT(finding(run, "held-out source: collector").explanation,
              HasSubstr("not checked: no value of “collector”"));
  EXPECT_THAT(error_of([&] { audit_run(project(), {.run = id, .sources = {"sauce"}}, {}); }), HasSubstr("sauce"));
}

TEST_F(Audit, AnOldRunWhoseAudioIsGoneSaysWhatCannotBeChecked) {
  std::filesystem::copy_file(fixture("format-2.isogloss"), at("old.isogloss"));
  Project old = Project::open(at("old.isogloss"));
  const isogloss::Run before = load_run(old, RunId{1});
  EXPECT_THAT(before.findings, IsEmpty());
  audit_run(old, {.run = before.id}, {});
  const isogloss::Run after = load_run(old, before.id);
  EXPECT_TRUE(after.audited);
  EXPECT_EQ(after.evaluation.confusion, before.evaluation.confusion);
  EXPECT_EQ(after.request, before.request);
  EXPECT_EQ(finding(after, "duration").standing, Standing::Clear);
  EXPECT_EQ(finding(after, "non-speech").standing, Standing::Unchecked);
  EXPECT_THAT(finding(after, "duplicates").explanation, HasSubstr("7 recordings could not be read"));
}

TEST_F(Training, OnlyTheWeightsOfKilledTrainingsAreTidiedAway) {
  make({.speakers_per_class = 3, .seconds = 2});
  const Path stored = weights_file(project(), quick_run(), 0);
  const Path side = project().side_folder();
  const UnfinishedWeights live(side / "weights-live");
  write_file(side / "weights-of-a-backup/fold-1.safetensors", "weights");
  write_file(side / "weights-killed/fold-1.safetensors", "weights");
  for (const Path& folder : {side / "weights-killed", stored.parent_path()})
    std::filesystem::copy_file(side / "weights-live/unfinished", folder / "unfinished");
  quick_run();
  EXPECT_FALSE(std::filesystem::exists(side / "weights-killed"));
  for (const Path& kept : {stored, side / "weights-live", side / "weights-of-a-backup"})
    EXPECT_TRUE(std::filesystem::exists(kept)) << kept;
}

}  // namespace
}  // namespace isogloss::test
