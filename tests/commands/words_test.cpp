#include <nlohmann/json.hpp>

#include "tests/commands/shell.h"
#include "tests/support/sandbox.h"
#include "tests/support/spoken_corpus.h"
#include "tests/support/tiny_whisper.h"

namespace isogloss::test {
namespace {

using nlohmann::json;

class WordCommands : public Sandbox {
 protected:
  json ask(const QString& arguments) const {
    const ShellOutcome outcome = run_shell(at(""), "isogloss " + arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    return json::parse(outcome.output.toStdString());
  }
};

TEST_F(WordCommands, GoFromAPassageToAModelOfOnePhone) {
  make_spoken_project(at(""), 5);
  write_tiny_whisper(at("encoder"));
  write("passage.txt", "\xEF\xBB\xBF" + std::string(kPlainReading) + "\r\n");
  const json aligned = ask("align study.isogloss --passage passage.txt --encoder-folder encoder --keep-doubtful");
  ASSERT_EQ(aligned["recordings"].size(), 10U);
  EXPECT_GE(aligned["recordings"][9]["words"], 6);

  const json hits = ask("search study.isogloss --recording plain-1 --word Car --model mfcc --write car")["hits"];
  ASSERT_EQ(hits.size(), 9U);
  EXPECT_THAT(hits[0]["name"].get<std::string>(), testing::StartsWith("plain"));
  EXPECT_EQ(ask("annotations list study.isogloss --recording odd-1").back()["tier"], "found");
  EXPECT_EQ(run_shell(at(""), "isogloss search study.isogloss --recording plain-1 --start 1").status, 2);

  EXPECT_EQ(ask("rank-words study.isogloss --label reading --tier said --model mfcc")["words"][0]["separation"], 1.0);
  const json vowels = ask("vowels study.isogloss --label reading --tier sounds --texts iː --out vowels.png");
  ASSERT_EQ(vowels.size(), 2U);
  EXPECT_GT(vowels[0]["f2_hz"], 2000);
  EXPECT_THAT(read_file(at("vowels.png")), testing::StartsWith("\x89PNG"));
  const json run = ask("train study.isogloss --label reading --tier phones --texts iː --model knn --folds 2");
  EXPECT_GE(run["predictions"].size(), 8U);
}

}  // namespace
}  // namespace isogloss::test
