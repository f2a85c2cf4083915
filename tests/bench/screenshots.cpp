// Takes the manual's pictures. scripts/screenshots runs it.
//   isogloss-screenshots SAA_FOLDER OUT_FOLDER

#include <fmt/core.h>

#include <QApplication>
#include <QStatusBar>
#include <QTemporaryDir>
#include <QTest>

#include "core/jobs/import.h"
#include "core/jobs/train.h"
#include "ui/base/qt_text.h"
#include "ui/main_window.h"
#include "ui/plots/confusion_plot.h"
#include "ui/style/theme.h"
#include "ui/workbench.h"

namespace isogloss {
namespace {

using ui::Cell;

constexpr const char* kPicturedLabel = "native_language";

Cell commonest_mistake(const Confusion& confusion) {
  Cell commonest{0, 1};
  for (std::size_t truth = 0; truth < confusion.size(); ++truth) {
    for (std::size_t predicted = 0; predicted < confusion.size(); ++predicted) {
      if (truth != predicted && confusion[truth][predicted] > confusion[commonest.truth][commonest.predicted])
        commonest = {truth, predicted};
    }
  }
  return commonest;
}

void take_picture(ui::MainWindow& window, const Path& file) {
  window.findChild<QStatusBar*>()->hide();  // It names a scratch folder.
  QTest::qWait(2000);
  if (!window.grab().save(ui::path_text(file))) throw Error("Cannot write " + file.string());
}

void take_pictures(const Path& corpus, const Path& scratch, const Path& out) {
  Project project = Project::open_or_create(scratch / "Accents.isogloss");
  import_into(project, {.paths = {corpus}, .table = corpus / "speakers.csv"}, {});
  const Run run = train(project, {.label = kPicturedLabel, .model = "whisper-tiny", .fold_field = "fold"}, {});

  ui::MainWindow window;
  window.resize(1280, 720);
  window.show();
  window.open_paths({project.path()});
  ui::Session& session = window.workbench()->session();
  session.select_field(session.corpus().field(kPicturedLabel).id);
  take_picture(window, out / "corpus.png");

  window.workbench()->show_page(ui::Page::Results);
  QTest::qWait(2000);
  auto* matrix = window.findChild<ui::ConfusionPlot*>("matrix");
  QTest::mouseClick(matrix, Qt::LeftButton, {}, matrix->centre_of(commonest_mistake(run.evaluation.confusion)));
  take_picture(window, out / "results.png");
}

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) try {
  if (argc != 3) throw isogloss::Error("Give the folder of the Speech Accent Archive, and one for the pictures.");
  const QTemporaryDir scratch;
  qputenv("XDG_CONFIG_HOME", scratch.path().toUtf8());
  const QApplication application(argc, argv);
  isogloss::ui::apply_saved_theme();
  isogloss::take_pictures(argv[1], isogloss::ui::to_path(scratch.path()), argv[2]);
} catch (const std::exception& failure) {
  fmt::print(stderr, "{}\n", failure.what());
  return 1;
}
