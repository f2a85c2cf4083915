#include <fmt/core.h>

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTextDocument>
#include <QToolButton>
#include <QXmlStreamReader>

#include "core/jobs/import.h"
#include "core/jobs/train.h"
#include "core/project/run_store.h"
#include "tests/window/driver.h"
#include "ui/plots/confusion_plot.h"
#include "ui/report/figures.h"
#include "ui/report/report.h"
#include "ui/style/theme.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;

constexpr const char* kHostileClass = "<b>=1+1";

class WithHostileClass : public Window {
 protected:
  WithHostileClass() {
    open_glides({.speakers_per_class = 4, .takes = 2, .seconds = 3});
    session().document().rename_class(session().field()->id, "rising", kHostileClass);
    Project project = Project::open(at("study.isogloss"));
    for (const std::size_t epochs : {1U, 3U})
      train(project, {.label = "tune", .model = "mfcc-cnn", .folds = 2, .epochs = epochs}, {});
    session().document().reload_runs();
    click("page-results");
  }

  void choose(const QString& combo, const QString& text) {
    auto& box = find<QComboBox>(combo);
    box.setCurrentText(text);
    emit box.activated(box.currentIndex());
  }
};

QStringList texts_of_svg(const QByteArray& svg) {
  QStringList texts;
  QXmlStreamReader reader(svg);
  while (!reader.atEnd()) {
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      texts << reader.readElementText();
  }
  EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
  return texts;
}

TEST_F(WithHostileClass, EveryFigureExportsInEveryFormatWithItsNameAsText) {
  ui::apply_theme(ui::Theme::Dark);
  for (const std::string& kind : ui::run_figure_kinds()) {
    SCOPED_TRACE(kind);
    const auto plot = ui::make_run_figure(session().document().project(), *session().run(), kind, "tune");
    EXPECT_TRUE(plot->render_as(ui::FigureFormat::Pdf).startsWith("%PDF"));
    const QImage image = QImage::fromData(plot->render_as(ui::FigureFormat::Png));
    EXPECT_EQ(image.size(), 3 * plot->figure_size());
    EXPECT_EQ(image.pixelColor(1, 1), Qt::white);
    const bool names_classes = kind != "loss" && kind != "accuracy" && kind != "macro-f1";
    EXPECT_EQ(texts_of_svg(plot->render_as(ui::FigureFormat::Svg)).contains(kHostileClass), names_classes);
    EXPECT_EQ(plot->render_as(ui::FigureFormat::Csv).contains("\"<b>=1+1\""), names_classes);
  }
  ui::apply_theme(ui::Theme::Light);
}

TEST_F(WithHostileClass, TheReportIsSavedFromTheWindowAndStandsAlone) {
  click("report");
  auto* dialog = window().findChild<QFileDialog*>();
  dialog->findChild<QLineEdit*>("fileNameEdit")->setText(at("report.html").c_str());
  static_cast<QDialog*>(dialog)->accept();
  ASSERT_TRUE(wait_for([this] { return std::filesystem::exists(at("report.html")); }));
  const QString html = QString::fromStdString(read_file(at("report.html")));
  EXPECT_FALSE(html.contains("<b>"));
  EXPECT_EQ(html.count("src='data:image/svg+xml"), html.count("src="));
  QTextDocument page;
  page.setHtml(html);
  EXPECT_THAT(page.toPlainText().toStdString(),
              testing::AllOf(HasSubstr("(<b>=1+1 and falling)"), HasSubstr("Per chunk"), HasSubstr("libtorch")));

  ui::write_report(session().document().project(), *session().run(), at("report.pdf"));
  EXPECT_THAT(read_file(at("report.pdf")), testing::StartsWith("%PDF"));
}

TEST_F(WithHostileClass, ResultsAreShownPerChunkByFieldAndBesideAnotherRun) {
  const auto counted = [this] { return find<ui::ConfusionPlot>("matrix").render_as(ui::FigureFormat::Csv); };
  const QByteArray per_recording = counted();
  choose("unit", "Per chunk");
  ASSERT_TRUE(wait_for([&] { return counted() != per_recording; }));

  find<QTabBar>("results-tabs").setCurrentIndex(1);
  choose("by-field", "speaker");
  ASSERT_TRUE(wait_for([this] { return rows("field-scores") == 8; }));

  find<QTabBar>("results-tabs").setCurrentIndex(2);
  ASSERT_TRUE(wait_for([this] { return rows("compared-scores") == 5; }));
  EXPECT_THAT(find<QLabel>("comparison").text().toStdString(), HasSubstr("run 1 on the 8 speakers that both tested"));
}

TEST_F(Window, ASuspiciousRunIsFlaggedAuditedAndReportedWithItsMap) {
  std::string table = "file,sex,place\n";
  for (int speaker = 1; speaker <= 10; ++speaker)
    table += fmt::format("rising-{0}-1.wav,f,\"Paris, France\"\nfalling-{0}-1.wav,m,\"Oslo, Norway\"\n", speaker);
  open_glides({.speakers_per_class = 10, .seconds = 2});
  Project project = Project::open(at("study.isogloss"));
  import_into(project, {.table = write("more.csv", table)}, {});
  train(project, {.label = "tune", .model = "mfcc-cnn", .folds = 2, .epochs = 1}, {});
  session().document().reload_runs();
  click("page-results");
  EXPECT_THAT(find<QLabel>("suspicion").text().toStdString(), HasSubstr("field: sex (1.00)"));

  click("see-audit");
  EXPECT_FALSE(find("suspicion").isVisible());
  EXPECT_THAT(find<QLabel>("finding field: sex").text().toStdString(), HasSubstr("not balanced"));
  click("start-audit");
  ASSERT_TRUE(wait_for([this] { return session().run()->audited; }));
  EXPECT_THAT(find<QLabel>("finding duplicates").text().toStdString(), HasSubstr("Among 20 recordings"));

  ui::write_report(project, *session().run(), at("report.html"));
  EXPECT_THAT(read_file(at("report.html")),
              testing::AllOf(HasSubstr("may have other causes"), HasSubstr("Among 20 recordings"),
                             HasSubstr("data:image/png")));
}

TEST_F(Window, APresetIsSweptAndItsRunsOpenFromTheChart) {
  open_glides({.speakers_per_class = 5, .seconds = 2});
  click("page-train");
  find<QToolButton>("presets").menu()->actions().back()->trigger();
  set_number("epochs", 2);
  click("sweep");
  click("vary-segment-frames");
  click("start-sweep");
  EXPECT_EQ(page(), ui::Page::Sweeps);
  ASSERT_TRUE(wait_for([this] { return rows("trials") == 3 && cell("trials", 2, 1) != "to do"; }));
  EXPECT_THAT(find<QLabel>("winner").text().toStdString(), HasSubstr("No winner is picked"));
  click_row("trials", 2);
  EXPECT_EQ(page(), ui::Page::Results);
  const TrainRequest& request = session().run()->request;
  EXPECT_EQ(std::tuple(request.model, request.segment_frames, request.folds, request.stopping),
            std::tuple("mfcc-cnn", 75, 1, StoppingRule::TrainingAccuracy));
}

}  // namespace
}  // namespace isogloss::test
