#include <numeric>
#include <sstream>

#include "core/audio/clips.h"
#include "core/audio/synthesiser.h"
#include "core/audio/wav_writer.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/hub/hub.h"
#include "core/jobs/alignment.h"
#include "core/jobs/annotation_owners.h"
#include "core/jobs/import.h"
#include "core/jobs/training_plan.h"
#include "core/jobs/vowel_space.h"
#include "core/jobs/word_ranking.h"
#include "core/jobs/word_search.h"
#include "core/project/corpus_store.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"
#include "tests/support/spoken_corpus.h"
#include "tests/support/tiny_whisper.h"

namespace isogloss::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// One frame for each letter. Different letters are at right angles, and a space is silence.
Directions frames_of_letters(std::string_view letters) {
  Directions frames(128);
  for (const char letter : letters) {
    std::vector<float> frame(128);
    frame.at(static_cast<std::size_t>(letter)) = 1;
    frames.add(frame);
  }
  return frames;
}

template <class Item>
std::vector<std::string> texts_of_items(const std::vector<Item>& items, std::string Item::* text) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), text);
  return texts;
}

TEST(WordMatching, FindsAWordAtAnyPaceAndEachSayingOnce) {
  const Directions source = frames_of_letters("aabbcc");
  const auto matches = find_matches(source, {0, 6}, frames_of_letters("xxaabbccyyyabczzz"), 3);
  ASSERT_EQ(matches.size(), 3U);
  EXPECT_EQ(matches[0].frames, (FrameRange{2, 8}));
  EXPECT_EQ(matches[1].frames, (FrameRange{11, 14}));
  EXPECT_NEAR(matches[1].likeness, 1, 1e-5);
  EXPECT_EQ(matches[2].likeness, 0);
  EXPECT_EQ(find_matches(source, {0, 6}, frames_of_letters("a"), 5).size(), 1U);
}

TEST(WordMatching, NeighboursDecideBetweenEqualsButNeverOutweighTheWord) {
  const Directions source = frames_of_letters("pqrabcstu");
  EXPECT_EQ(find_matches(source, {3, 6}, frames_of_letters("xxxabcxxxpqrabcstu"), 1)[0].frames, (FrameRange{12, 15}));
  EXPECT_EQ(find_matches(source, {3, 6}, frames_of_letters("xxxabcxxxxxxpqrzzzstu"), 1)[0].frames, (FrameRange{3, 6}));
}

/// Follows "ab cde fg", and marks each frame with the phone that it was given.
std::string follow_letters(const std::string& said) {
  const std::string phones = "abcdefg";
  const PassageSound passage{frames_of_letters("aabbccddeeffgg"), {0, 2, 5, 7}, frames_of_letters(" ")};
  PassageFollower follower(passage);
  const Directions frames = frames_of_letters(said);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) follower.hear(frames, frame, said[frame] == ' ');
  std::string marks(said.size(), '.');
  for (const auto& [phone, range] : follower.finish().phones)
    marks.replace(range.first, range.end - range.first, range.end - range.first, phones[phone]);
  return marks;
}

TEST(PassageFollowing, ToleratesPausesSkipsRepeatsAndOtherTalk) {
  EXPECT_EQ(follow_letters("  aabbb  ccdeeffg "), "..aabbb..ccdeeffg.");
  EXPECT_EQ(follow_letters("aabbffgg"), "aabbffgg");
  EXPECT_EQ(follow_letters("  ccddee  "), "..ccddee..");
  EXPECT_EQ(follow_letters("aabb ccdd    cccdddeee ffgg"), "aabb.........cccdddeee.ffgg");
  EXPECT_EQ(follow_letters("xyzzyaabbxxxxxxxxccddeeffggzzzzzz"), ".....aabb........ccddeeffgg......");
  EXPECT_EQ(follow_letters(std::string(20, ' ')), std::string(20, '.'));
}

TEST(PassageFollowing, FindsThePassageInAnHourAndNotItsFirstWordFarOff) {
  const std::string talk(90'000, 'x');
  const std::string marks = follow_letters("aaaabbbb" + talk + " aabbccddeeffgg " + talk);
  EXPECT_EQ(marks.find_first_not_of('.'), talk.size() + 9);
  EXPECT_EQ(marks.substr(talk.size() + 8, 16), ".aabbccddeeffgg.");
}

TEST(WrittenWords, AreTheSameHoweverTheTextWasTyped) {
  const auto labels = [](const char* text) { return texts_of_items(split_words(text), &WrittenWord::label); };
  EXPECT_THAT(labels("\uFEFF“Don’t,”\r\n\tsaid\u00A0*Stel\u00ADla*:peas,five"),
              ElementsAre("don't", "said", "stella", "peas", "five"));
  EXPECT_THAT(labels("A well-known $3.50 & ÉTÉ"), ElementsAre("a", "well", "known", "3.50", "&", "été"));
  EXPECT_THAT(texts_of_items(split_words("($5), well-known."), &WrittenWord::written),
              ElementsAre("($5),", "well-", "known."));
  EXPECT_THAT(labels(" \n"), ElementsAre());
}

TEST(Pronouncing, GivesEachWordItsOwnPhones) {
  const auto phones_by_word = [](const std::vector<std::string>& words, const char* language) {
    std::vector<std::string> said(words.size());
    Ticks reached{};
    for (const SpokenPhone& phone : pronounce(words, language).phones) {
      said.at(phone.word) += phone.ipa;
      EXPECT_GE(phone.span.start, std::exchange(reached, phone.span.end));
    }
    return said;
  };
  EXPECT_THAT(phones_by_word({"Café", "of", "the", "kids.", "—", "26", "bags"}, "en-us"),
              ElementsAre(testing::StartsWith("k"), "ʌv", "ðə", "kɪdz", "", "twɛntisɪks", "bæɡz"));
  EXPECT_THAT(phones_by_word({"Schöne", "Tage"}, "de"), ElementsAre("ʃøːnə", "tɑːɡə"));
}

TEST(Separating, FindsTheOneTellingThingAndIsHonestAboutTheRest) {
  std::vector<std::size_t> groups(24, 0);
  std::fill_n(groups.begin(), 8, 1);
  const auto separate = [&](unsigned seed, float shift) {
    return separate_groups(groups, 8,
                           [&](std::size_t thing) {
                             Random random(std::size_t{100} * seed + thing);
                             Sayings sayings{std::vector<std::size_t>(groups.size()), Matrix(groups.size(), 60)};
                             std::iota(sayings.speakers.begin(), sayings.speakers.end(), 0);
                             for (float& value : sayings.vectors.values()) value = random_between(random, -1, 1);
                             for (float& value : sayings.vectors.values().first(std::size_t{8} * 60))
                               value += thing == 5 ? shift : 0;
                             return sayings;
                           },
                           seed, {});
  };
  const std::vector<Separation> planted = separate(1, 0.8F);
  EXPECT_EQ(planted[5].area, 1);
  EXPECT_LT(planted[5].p_value, 0.05);

  int alarms = 0;
  double mean_area = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::vector<Separation> by_chance = separate(seed, 0);
    alarms += std::ranges::min(by_chance, {}, &Separation::p_value).p_value < 0.05 ? 1 : 0;
    for (const Separation& item : by_chance) mean_area += item.area / 320;
  }
  EXPECT_LE(alarms, 5);
  EXPECT_NEAR(mean_area, 0.5, 0.05);
}

class Words : public Sandbox {
 protected:
  static Tier tier_named(const Project& project, const std::string& recording, const std::string& name) {
    const std::vector<Tier> tiers = load_tiers(project, recording_named(load_corpus(project), recording).id);
    const auto found = std::ranges::find(tiers, name, &Tier::name);
    return found == tiers.end() ? Tier{.name = "none"} : *found;
  }

  /// Its random weights make a rough encoder, which is enough for the voice that the aligner itself has.
  AlignRequest rough_request(const std::string& passage) const {
    return {
        .passage = passage, .frames = {.encoder_folder = write_tiny_whisper(at("encoder"))}, .keeps_doubtful = true};
  }

  const FrameRequest by_mfcc{.model = "mfcc"};
};

TEST_F(Words, ClipsHoldTheFilesOwnSamples) {
  write_wav(at("a.wav"), noise(3, 0.2F, 1), kRate);
  const std::vector<float> whole = read_all({.path = at("a.wav")}, kRate);
  const std::vector<TimeSpan> spans{{from_seconds(2.5), from_seconds(3.5)}, {from_seconds(-0.5), from_seconds(2.6)}};
  const std::vector<Clip> clips = read_clips(at("a.wav"), spans, kRate, {});
  EXPECT_EQ(clips[0].samples[100], whole[40'100]);
  EXPECT_EQ(clips[0].samples[8100], 0);
  EXPECT_EQ(clips[1].samples[8007], whole[7]);
}

TEST_F(Words, SearchFindsTheWordAndWritesWhatIsKept) {
  Project project = make_spoken_project(at(""), 3);
  const Tier own = tier_named(project, "plain-2", "said");
  const auto search = [&](std::size_t word) {
    return search_word(project, {own.recording, own.annotations[word].span, by_mfcc}, {});
  };
  WordHits found = search(4);
  ASSERT_EQ(found.hits.size(), 6U);
  for (const WordHit& hit : found.hits) {
    const TimeSpan truth = load_tiers(project, hit.recording)[0].annotations[4].span;
    EXPECT_NEAR(to_seconds(hit.span.start), to_seconds(truth.start), 0.12);
    EXPECT_NEAR(to_seconds(hit.span.end), to_seconds(truth.end), 0.12);
  }
  const Corpus corpus = load_corpus(project);
  found = search(3);
  for (const WordHit& hit : std::span(found.hits).first(3))
    EXPECT_THAT(corpus.find(hit.recording)->name, HasSubstr("plain"));

  store_hits(project, search(4), "found", "beside", {});
  store_hits(project, found, "found", "car", {});
  found.hits.resize(3);
  store_hits(project, found, "found", "car", {});
  const auto texts = [&](const char* name) {
    return texts_of_items(tier_named(project, name, "found").annotations, &Annotation::text);
  };
  EXPECT_THAT(texts("plain-1"), ElementsAre("car", "beside"));
  EXPECT_THAT(texts("odd-1"), ElementsAre("beside"));
  EXPECT_EQ(tier_named(project, "odd-1", "found").annotations[0].signature.author, "model: mfcc");

  const auto failure = [&](double start, double end) {
    return error_of(
        [&] { search_word(project, {own.recording, {from_seconds(start), from_seconds(end)}, by_mfcc}, {}); });
  };
  EXPECT_THAT(failure(0, 0.1), HasSubstr("has a pause"));
  EXPECT_THAT(failure(20, 21), HasSubstr("has a pause"));
  EXPECT_THAT(failure(1, 1), HasSubstr("must end after"));
  EXPECT_THAT(failure(0, 11), HasSubstr("longer than 10 seconds"));
  EXPECT_THAT(error_of([&] { store_hits(project, found, "excluded", "car", {}); }), HasSubstr("another name"));
}

TEST_F(Words, AlignmentTimesWordsAndPhonesThatTrainingCanUse) {
  Project project = make_spoken_project(at(""), 5);
  align_passage(project, rough_request(kPlainReading), {});
  for (const auto& [made, truth] : {std::pair("words", "said"), std::pair("phones", "sounds")}) {
    const auto found = tier_named(project, "plain-4", made).annotations;
    const auto expected = tier_named(project, "plain-4", truth).annotations;
    ASSERT_EQ(texts_of_items(found, &Annotation::text), texts_of_items(expected, &Annotation::text));
    std::vector<double> errors(found.size());
    std::ranges::transform(found, expected, errors.begin(), [](const Annotation& one, const Annotation& other) {
      return std::abs(to_seconds(one.span.end - other.span.end));
    });
    EXPECT_LT(quantile_of(errors, 0.8), 0.05) << made;
  }
  TrainRequest request;
  std::tie(request.label, request.tier, request.texts) =
      std::tuple("reading", "phones", std::vector<std::string>{"iː"});
  // So rough an encoder may miss a word here and there.
  EXPECT_GE(plan_training(load_corpus(project), load_tiers(project), request).cohort.cases.size(), 8U);
}

TEST_F(Words, AModelReplacesOnlyItsOwnUntouchedTiers) {
  Project project = make_spoken_project(at(""), 1);
  AlignRequest request = rough_request(kPlainReading);
  request.phone_tier = "sounds";
  const Tier persons = tier_named(project, "plain-1", "sounds");
  align_passage(project, request, monitor());
  EXPECT_THAT(warnings(), HasSubstr("“sounds (model)”"));
  const Tier edited = tier_named(project, "plain-1", "words");
  replace_annotations(project, edited.id, std::span(edited.annotations).first(1), {});

  const std::vector<Tier> before = load_tiers(project);
  request.passage = "Father keeps";
  TierSwap swap = align_passage(project, request, {}).tiers;
  EXPECT_EQ(tier_named(project, "plain-1", "sounds"), persons);
  EXPECT_EQ(tier_named(project, "plain-1", "words").annotations.size(), 7U);
  EXPECT_EQ(tier_named(project, "plain-1", "words (model)").annotations.size(), 2U);
  EXPECT_EQ(tier_named(project, "odd-1", "words").annotations.size(), 2U);
  EXPECT_EQ(tier_named(project, "odd-1", "words (model)").name, "none");
  const std::vector<Tier> after = load_tiers(project);
  swap_back(project, swap);
  EXPECT_EQ(load_tiers(project), before);
  swap_back(project, swap);
  EXPECT_EQ(load_tiers(project), after);
}

TEST_F(Words, BadPassagesAreNamed) {
  EXPECT_EQ(read_passage(write("a.txt", std::string("\xFF\xFEH\0\xE9\0", 6))), "Hé");
  EXPECT_EQ(read_passage(write("a.txt", "caf\xE9"), "windows-1252"), "café");
  EXPECT_THAT(error_of([&] { read_passage(at("a.txt")); }), HasSubstr("a.txt: it is not UTF-8 text"));
  EXPECT_THAT(error_of([&] { read_passage(write("a.rtf", "{\\rtf1 Please}")); }), HasSubstr("word processor"));
  Project project = make_spoken_project(at(""), 1);
  const auto failure = [&](const AlignRequest& request) {
    return error_of([&] { align_passage(project, request, {}); });
  };
  EXPECT_THAT(failure({.passage = " \n"}), HasSubstr("passage is empty"));
  EXPECT_THAT(failure({.passage = "a", .language = "elvish"}), HasSubstr("no language “elvish”"));
  EXPECT_THAT(failure({.text_field = "sentence"}), HasSubstr("sentence"));
  EXPECT_THAT(failure({.passage = "a", .phone_tier = "words"}), HasSubstr("different names"));
  std::string endless;
  for (int word = 0; word < 5001; ++word) endless += "a ";
  EXPECT_THAT(failure({.passage = endless}), HasSubstr("at most 5000"));
}

TEST_F(Words, RankingPutsTheWordThatDiffersFirst) {
  const Project project = make_spoken_project(at(""), 8);
  const WordRanking ranking = rank_words(project, {{"reading", {"PLAIN", "odd"}, "said"}, by_mfcc}, {});
  ASSERT_EQ(ranking.words.size(), 8U);
  const auto car = std::ranges::find(ranking.words, "car", &RankedWord::text);
  EXPECT_EQ(car->separation.area, 1);
  EXPECT_EQ(car->separation.p_value, ranking.words[0].separation.p_value);
  EXPECT_TRUE(car->is_beyond_chance());
  EXPECT_THAT(car->speakers, ElementsAre(8, 8));
  EXPECT_THAT(ranking.verdict(), HasSubstr("plain from odd"));
  EXPECT_THAT(error_of([&] { rank_words(project, {{"speaker", {}, "said"}, by_mfcc}, {}); }), HasSubstr("5 speakers"));
  EXPECT_THAT(error_of([&] { rank_words(project, {{"reading", {"even"}, "said"}, by_mfcc}, {}); }),
              HasSubstr("odd and plain"));
  EXPECT_THAT(error_of([&] { rank_words(project, {{"reading", {}, "words"}, by_mfcc}, {}); }),
              HasSubstr("Align the passage"));
}

TEST_F(Words, VowelsLieWhereTheyShouldWhateverTheVoice) {
  const Project project = make_spoken_project(at(""), 5);
  const VowelSpace space = measure_vowels(project, {.talkers = {"reading", {"plain"}, "sounds"}}, {});
  const auto vowel = [&](const char* text) { return *std::ranges::find(space.vowels, text, &ClassVowel::text); };
  EXPECT_EQ(std::ranges::count(space.vowels, "s", &ClassVowel::text), 0);
  EXPECT_EQ(vowel("iː").speakers, 5U);
  EXPECT_NEAR(vowel("iː").hz.f1, 300, 70);
  EXPECT_NEAR(vowel("iː").hz.f2, 2300, 200);
  EXPECT_NEAR(vowel("ɑː").hz.f1, 730, 100);
  EXPECT_GT(vowel("iː").normalised.f2, 1);
  EXPECT_GT(vowel("ɑː").normalised.f1, 0.6);
  EXPECT_LT(vowel("iː").normalised.f1, -1);
  EXPECT_LT(vowel("uː").hz.f1, 400);
  const VowelSpace one = measure_vowels(project, {{"reading", {"plain"}, "sounds"}, {"iː"}}, {});
  ASSERT_EQ(one.vowels.size(), 1U);
  EXPECT_EQ(one.vowels[0].normalised.f2, vowel("iː").normalised.f2);
}

class RealWords : public Words {
  void SetUp() override {
    Words::SetUp();
    SKIP_WITHOUT_DATA();
    if (!find_in_hub_cache("openai/whisper-base") && !environment("ISOGLOSS_TEST_DOWNLOADS"))
      GTEST_SKIP() << "Set ISOGLOSS_TEST_DOWNLOADS to download whisper-base.";
  }
};

TEST_F(RealWords, AWordFromAnotherMouthTakesOnLittleOfTheAccentAroundIt) {
  std::vector<Path> files;
  std::ranges::copy(std::filesystem::directory_iterator(real_data("saa/audio")), std::back_inserter(files));
  std::ranges::sort(files);
  const auto opening = [&](const std::string& language, int place) {
    const auto first =
        std::ranges::find_if(files, [&](const Path& file) { return file.filename().string().starts_with(language); });
    return read_all({.path = first[place], .spans = {{{}, from_seconds(12)}}}, kRate);
  };
  Tier parts{.name = "parts"};
  for (const double start : {2.0, 4.0, 6.0, 8.0})
    parts.annotations.push_back({.span = {from_seconds(start), from_seconds(start + 0.5)}, .text = "borrowed"});
  std::string table = "file,language\n";
  for (int speaker = 0; speaker < 80; ++speaker) {
    const std::string language = speaker % 2 == 0 ? "english" : "mandarin";
    std::vector<float> samples = opening(language, speaker / 2);
    const std::vector<float> other = opening("spanish", speaker);
    for (const Annotation& part : parts.annotations) {
      const auto start = sample_at(part.span.start, kRate);
      std::copy_n(other.begin() + start, sample_at(part.span.length(), kRate), samples.begin() + start);
    }
    write_wav(at("audio") / fmt::format("{}.wav", speaker), samples, kRate);
    table += fmt::format("{}.wav,{}\n", speaker, language);
  }
  Project project = Project::open_or_create(at("study.isogloss"));
  import_into(project, {.paths = {at("audio")}, .table = write("labels.csv", table)}, {});
  for (const Recording& recording : load_corpus(project).recordings) {
    Tier own = parts;
    own.recording = recording.id;
    add_tier(project, own);
  }
  // Standardising over the recording leaves some: 0.76 before any attention. The layer that search uses gives 0.89.
  EXPECT_LT(rank_words(project, {{"language", {}, "parts"}}, {}).words.at(0).separation.area, 0.8);
}

TEST_F(RealWords, SpeechIsAlignedAndItsDeparturesAreNoted) {
  ImportRequest request;
  for (const std::string name : {"faem0_sa1", "falk0_sa1", "fvmh0_sa1", "faem0_sx42"})
    request.paths.push_back(write(name + ".flac", read_file(real_data("timit/" + name + ".flac"))));
  Project project = Project::open_or_create(at("study.isogloss"));
  import_into(project, request, {});
  // "Purple" is not said, and "dark" is not written.
  const Alignment alignment =
      align_passage(project, {.passage = "She had your suit in greasy purple wash water all year."}, monitor());
  EXPECT_THAT(warnings(), HasSubstr("hard to make out: faem0_sx42."));
  EXPECT_EQ(tier_named(project, "faem0_sx42", "words").name, "none");
  for (const AlignedRecording& item : alignment.recordings) {
    if (item.is_doubtful) continue;
    EXPECT_THAT(item.skipped_words(), ElementsAre("purple")) << item.name;
    EXPECT_EQ(tier_named(project, item.name, "skipped words").annotations.size(), 1U);
    std::map<std::string, double> starts;
    std::istringstream lines(read_file(real_data("timit/" + item.name + ".words.txt")));
    for (std::string start, end, word; lines >> start >> end >> word;) starts[word] = std::stod(start);
    const auto is_near = [&](const TimedText& word) {
      return std::abs(to_seconds(word.span.start) - starts[word.text]) < 0.05;
    };
    EXPECT_GE(std::ranges::count_if(item.text.words, is_near), 7) << item.name;
  }

  const Tier own = tier_named(project, "faem0_sa1", "words");
  const WordHits found = search_word(project, {own.recording, own.annotations[5].span}, {});
  for (const WordHit& hit : std::span(found.hits).first(3))
    EXPECT_TRUE(load_tiers(project, hit.recording).at(0).annotations[5].span.contains(hit.span.middle()));
}

}  // namespace
}  // namespace isogloss::test
