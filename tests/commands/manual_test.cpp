// Holds the manual against the program. Each line that starts with "isogloss" in an sh block is run, a page at a time,
// among the files of `make_example_files`. In other blocks and in the text, only the names are checked.

#include <fmt/core.h>

#include <QDir>
#include <QMap>
#include <QRegularExpression>

#include "core/audio/wav_writer.h"
#include "core/base/installation.h"
#include "tests/commands/shell.h"
#include "tests/support/archive_site.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"
#include "tests/support/tiny_whisper.h"

namespace isogloss::test {
namespace {

QStringList captures(const QString& pattern, const QString& text) {
  QStringList found;
  for (const QRegularExpressionMatch& match : QRegularExpression("(?m)" + pattern).globalMatch(text))
    found << match.captured(1);
  return found;
}

QString source_text(const QString& path) {
  return QString::fromStdString(read_file(Path(ISOGLOSS_SOURCE) / path.toStdString())).replace("\\\n", " ");
}

QStringList manual_files() {
  QStringList files{"README.md"};
  for (const QString& page : QDir(ISOGLOSS_SOURCE "/docs").entryList({"*.md"})) files << "docs/" + page;
  return files;
}

/// Those in the blocks whose language matches, without their comments.
QStringList command_lines(const QString& page, const QString& language) {
  return captures(R"(^ *(isogloss .*?)(?: +#.*)?$)",
                  captures("^ *```" + language + R"(\n((?s).*?)```)", source_text(page)).join('\n'));
}

class Manual : public Sandbox {
 protected:
  /// The options of each command, under a name such as "annotations list". The program's own are under "".
  QMap<QString, QStringList> read_help(const QString& command = {}) const {
    const QString help = run_shell(at(""), "isogloss " + command + " --help").output;
    QMap<QString, QStringList> options{{command, captures(R"((?:^ {2,6}|,)(--[\w-]+))", help)}};
    for (const QString& inner : captures(R"(^  ([a-z][\w-]*))", help.section("Subcommands:", 1)))
      options.insert(read_help((command + " " + inner).trimmed()));
    return options;
  }

  /// What the manual's examples take for granted, in the folder "given".
  void make_example_files() {
    std::string speakers = "file,speaker,region,dialect,accent,locale,place\n";
    std::string words = "recording,tier,start,end,text\n";
    std::string informants = "name,url\n";
    unsigned count = 0;
    for (const char* name : {"north", "english10", "english100", "GA072", "AL001", "f", "g", "h", "i", "j", "k", "l"}) {
      const bool is_north = ++count % 2 == 1;
      const Path file = at("given/recordings") / (std::string(name) + ".wav");
      write_wav(file, glides(is_north, count, 1, 3), kRate);
      speakers += fmt::format("{0}.wav,{0},{1},{1},{1},{1},\"{2}\"\n", name, is_north ? "North" : "South",
                              is_north ? "Duluth, MN" : "Jasper, AL");
      words += fmt::format("{0},words,0.2,1.2,please\n{0},words,1.4,2.4,call\n", name);
      site_.serve("/" + std::string(name) + ".wav", {{read_file(file)}});
      const std::string page = fmt::format("<p>Arthur the Rat <audio src='{}.wav'></audio>", name);
      if (count == 1) informants += name + ("," + site_.serve_page("/informant", page)) + "\n";
    }
    write("given/speakers.csv", speakers);
    write("given/words.csv", words);
    write("given/informants.csv", informants);
    write("given/passage.txt", "Please call Stella.");
    write_wav(at("given/new/visitor.wav"), glides(true, 20, 1, 3), kRate);
    const ShellOutcome made = run_shell(at("given"), R"(set -e
      isogloss import study.isogloss recordings --table speakers.csv --place-column place
      isogloss annotations import study.isogloss words.csv
      isogloss annotations export study.isogloss --out aligned/
      for copy in their-copy damp dare; do cp study.isogloss $copy.isogloss; done
      isogloss sweep study.isogloss --label region --vary seed=1,2,3 --folds 2 --epochs 1
      cp aligned/north.TextGrid .
      mkdir from-server && cp study.isogloss from-server)");
    ASSERT_EQ(made.status, 0) << made.errors.toStdString();
  }

  /// Tiny random networks stand in for the pretrained ones.
  void make_example_hub() {
    set_environment("HF_HUB_CACHE", at("hub"));
    set_environment("HF_ENDPOINT", site_.address(""));
    for (const char* model : {"openai--whisper-tiny", "openai--whisper-base", "openai--whisper-small"}) {
      const Path folder = "hub/models--" + std::string(model);
      write(folder / "refs/main", "example");
      write_tiny_whisper(at(folder / "snapshots/example"));
    }
  }

 private:
  ArchiveSite site_;
};

TEST_F(Manual, ItsExamplesRun) {
  make_example_hub();
  ASSERT_NO_FATAL_FAILURE(make_example_files());
  int examples = 0;
  for (const QString& page : manual_files()) {
    const Path folder = at(QFileInfo(page).fileName().toStdString());
    std::filesystem::copy(at("given"), folder, std::filesystem::copy_options::recursive);
    for (QString line : command_lines(page, "sh")) {
      if (line.contains(QRegularExpression("^isogloss (train|sweep) "))) {
        if (!line.contains("epochs")) line += " --epochs 1";
        if (!line.contains(QRegularExpression("--fold|--preset"))) line += " --folds 2";
      }
      const ShellOutcome outcome = run_shell(folder, line);
      EXPECT_EQ(outcome.status, 0) << (page + ": " + line + "\n" + outcome.errors).toStdString();
      ++examples;
    }
  }
  EXPECT_GT(examples, 20);
}

TEST_F(Manual, ItNamesEveryCommandAndOnlyCommandsAndOptionsThatExist) {
  const QMap<QString, QStringList> options = read_help();
  ASSERT_GT(options.size(), 20);
  const QStringList listed = captures(R"(^\| `(?!isogloss )([a-z][^`]* [^`]*)`)", source_text("docs/commands.md"));
  QStringList every_option;
  for (const QString& command : options.keys()) {
    every_option << options[command];
    EXPECT_TRUE(command.isEmpty() || !listed.filter(QRegularExpression("^" + command + " ")).isEmpty())
        << "docs/commands.md lacks " << command.toStdString();
  }
  for (const QString& page : manual_files()) {
    QStringList uses = command_lines(page, R"(\w*)") + captures("`(isogloss [^`]*)`", source_text(page));
    uses.replaceInStrings(QRegularExpression("^isogloss "), "");
    if (page == "docs/commands.md") uses << listed;
    for (const QString& use : uses) {
      const QString command = captures(R"(\A([a-z-]+(?<!-))(?: |$))", use.startsWith('-') ? "" : use).value(0);
      const QString inner = use.section(' ', 0, 1);
      const QStringList known = options.value(options.contains(inner) ? inner : command);
      EXPECT_FALSE(known.isEmpty()) << (page + ": no such command: " + use).toStdString();
      for (const QString& option : captures(R"((?:^|[ \[])(--[\w-]+))", use))
        EXPECT_TRUE(known.contains(option)) << (page + ": no " + option + " in: " + use).toStdString();
    }
    // These pages also speak of other programs' options.
    if (page.contains(QRegularExpression("architecture|measurements|performance"))) continue;
    for (const QString& option : captures(R"([ (]`(--[\w-]+))", source_text(page)))
      EXPECT_TRUE(every_option.contains(option)) << (page + ": no command has " + option).toStdString();
  }
}

TEST_F(Manual, TheCitationAndTheRecipeGiveTheProgramsVersion) {
  for (const char* file : {"CITATION.cff", "scripts/conda/recipe.yaml"})
    EXPECT_EQ(captures(R"(^ *version: (\S+))", source_text(file)).value(0).toStdString(), program_version()) << file;
}

}  // namespace
}  // namespace isogloss::test
