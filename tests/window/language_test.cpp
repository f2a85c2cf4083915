#include "ui/language.h"

#include <QDialogButtonBox>
#include <QLibraryInfo>
#include <QMenuBar>
#include <QProcess>
#include <QPushButton>
#include <clocale>

#include "core/base/text.h"
#include "core/formats/annotations/annotation_format.h"
#include "core/formats/sheet_file.h"
#include "core/formats/table.h"
#include "core/geo/region_files.h"
#include "core/jobs/train.h"
#include "core/project/run_store.h"
#include "tests/window/driver.h"

namespace isogloss::test {
namespace {

class Language : public Sandbox {
 protected:
  /// Returns its complaints.
  static std::string run_qt_tool(const QString& name, const QStringList& arguments) {
    QProcess tool;
    tool.setWorkingDirectory(ISOGLOSS_SOURCE);
    tool.start(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/" + name, arguments);
    return tool.waitForFinished(-1) ? tool.readAllStandardError().toStdString() : name.toStdString() + " is missing";
  }

  /// "Translates" all the program's text into German by putting » before it, and returns the texts.
  QSet<QString> make_translation() const {
    const Path file = at("isogloss_de.ts");
    const Path phrases = at("phrases.cpp");
    EXPECT_EQ(QProcess::execute(ISOGLOSS_SOURCE "/scripts/list-phrases", {phrases.c_str()}), 0);
    EXPECT_EQ(
        run_qt_tool("lupdate", {"-I", ".", "ui", "app", phrases.c_str(), "-locations", "none", "-ts", file.c_str()}),
        "");
    QString catalogue = QString::fromStdString(read_file(file));
    const QRegularExpression message(R"(<source>(?!%n)([^<]*)</source>\s*<translation type="unfinished">)");
    catalogue.replace("<numerusform></numerusform>", "<numerusform>%n Stück</numerusform>");
    QSet<QString> texts;
    for (const QRegularExpressionMatch& match : message.globalMatch(catalogue)) texts << match.captured(1);
    write_file(file, catalogue.replace(message, R"(<source>\1</source><translation>»\1)").toStdString());
    EXPECT_EQ(run_qt_tool("lrelease", {"-silent", file.c_str()}), "");
    return texts;
  }
};

TEST_F(Language, ATranslationShowsThroughoutTheWindow) {
  const QSet<QString> texts = make_translation();
  QObject in_german;
  ui::use_locale(QLocale("de_AT"), at(""), &in_german);
  set_environment("HOME", at("home"));
  ui::MainWindow window;
  window.open_paths({make_glide_project(at(""), {.speakers_per_class = 1, .seconds = 1}).path()});
  for (auto* page : window.findChildren<QAbstractButton*>(QRegularExpression("^page-"))) page->click();
  EXPECT_EQ(window.menuBar()->actions().front()->text(), "»&File");
  EXPECT_EQ(QDialogButtonBox(QDialogButtonBox::Cancel).buttons().front()->text().remove('&'), "Abbrechen");
  EXPECT_THAT([&] { Project::open(at("nowhere")); },
              testing::ThrowsMessage<Error>(testing::StartsWith("»There is no project at /")));
  EXPECT_EQ(count_of(2, "speaker"), "2 Stück");

  // A text that lupdate found and that still shows in English is looked up in another context than it was filed under.
  for (const QObject* part : window.findChildren<QObject*>()) {
    for (const char* property : {"text", "toolTip", "accessibleName", "placeholderText", "windowTitle"}) {
      const QString text = part->property(property).toString();
      EXPECT_FALSE(texts.contains(text)) << part->metaObject()->className() << ": " << text.toStdString();
    }
  }
}

TEST_F(Language, AWindowInEnglishIsNotMirrored) {
  QObject in_arabic;
  ui::use_locale(QLocale("ar_EG"), at(""), &in_arabic);
  QCoreApplication::processEvents();
  EXPECT_EQ(QWidget().layoutDirection(), Qt::LeftToRight);
}

TEST_F(Language, FilesKeepTheirDecimalPointsWhereCommasAreUsual) {
  ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", at("de_DE.UTF-8").c_str()}), 0);
  set_environment("LOCPATH", at(""));
  const std::string before = std::setlocale(LC_ALL, nullptr);
  const auto restore = qScopeGuard([&] { std::setlocale(LC_ALL, before.c_str()); });
  std::setlocale(LC_ALL, "de_DE.UTF-8");  // As Qt does when it starts.
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  QObject in_german;
  ui::use_locale(QLocale("de_DE"), at(""), &in_german);

  for (const char* name : {"sheet.csv", "sheet.xlsx"}) {
    write_sheet(at(name), {{"name", "share"}, {"a", 0.25}});
    EXPECT_EQ(read_table(at(name)).rows.at(0).cells.at(1), "0.25") << name;
  }
  const std::vector<MapRegion> regions = parse_geojson(R"({"type": "Feature", "properties": {"name": "a"},
      "geometry": {"type": "Polygon", "coordinates": [[[1.5, 1], [3, 1], [3, 2.25], [1.5, 1]]]}})");
  EXPECT_THAT(to_kml(regions), testing::HasSubstr("1.5"));
  EXPECT_THAT(to_geojson(parse_kml(to_kml(regions))), testing::HasSubstr("2.25"));

  Exchange exchange{.file = "a.txt", .duration = from_seconds(9)};
  const std::vector<Tier> tiers = read_annotations("1.25\t2.5\tword\n", exchange);
  for (const AnnotationFormat& format : annotation_formats()) {
    exchange.file.replace_extension(format.extension);
    const std::vector<Tier> again = read_annotations(write_annotations(format, tiers, exchange), exchange);
    EXPECT_EQ(again.at(0).annotations.at(0).span.start, from_seconds(1.25)) << format.name;
  }

  Project project = make_glide_project(at(""), {.speakers_per_class = 5, .seconds = 1});
  const isogloss::Run run = train(project, {.label = "tune", .noise_db = 20.5, .folds = 2, .epochs = 1}, {});
  const isogloss::Run stored = load_run(project, run.id);
  EXPECT_EQ(stored.request.noise_db, 20.5);
  EXPECT_EQ(stored.evaluation.scores.macro_f1, run.evaluation.scores.macro_f1);
}

}  // namespace
}  // namespace isogloss::test
