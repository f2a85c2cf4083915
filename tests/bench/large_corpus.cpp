// Times a corpus of 100,000 recordings in the real window: isogloss-large_corpus FOLDER [COUNT]
// The audio is made in FOLDER once, and kept for the next run.

#include <fmt/core.h>

#include <QApplication>
#include <QLineEdit>
#include <QTableView>
#include <QTest>
#include <ctime>
#include <fstream>
#include <random>

#include "core/audio/wav_writer.h"
#include "core/base/stopwatch.h"
#include "tests/support/signals.h"
#include "ui/main_window.h"
#include "ui/pages/corpus/importing.h"
#include "ui/style/theme.h"
#include "ui/workbench.h"

namespace isogloss {
namespace {

void make_large_corpus(const Path& folder, unsigned count) {
  if (std::filesystem::exists(folder / "table.csv")) return;
  write_wav(folder / "model.wav", test::noise(0.1, 0.3F, 1), test::kRate);
  std::string wav = read_file(folder / "model.wav");
  std::minstd_rand random;
  std::string table = "file,speaker,accent,sex,age,town,country,sentence\n";
  for (unsigned index = 0; index < count; ++index) {
    const unsigned speaker = index / 20;
    const Path file = fmt::format("audio/{}/clip_en_{}.wav", index / 1000, 7919ULL * index % 1'000'003);
    std::filesystem::create_directories((folder / file).parent_path());
    std::generate(wav.begin() + 44, wav.end(), [&] { return static_cast<char>(random() >> 8); });
    std::ofstream(folder / file, std::ios::binary) << wav;
    table +=
        fmt::format("{},{:016x},accent {},{},{},Town {},Country {},Sentence number {} is read aloud here.\n",
                    file.filename().string(), 0x9E3779B97F4A7C15 * speaker, speaker % 9,
                    speaker % 2 == 0 ? "female" : "male", 18 + speaker % 60, speaker % 700, speaker % 40, random());
  }
  write_file(folder / "table.csv", table);
}

/// Until the window has been painted again. The processor time is that of this thread.
void time_step(const std::string& name, const std::function<void()>& work) {
  const auto thread_seconds = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  const Stopwatch watch;
  const double start = thread_seconds();
  work();
  QApplication::processEvents();
  QApplication::processEvents();
  fmt::print("{:<28} {:9.0f} ms, window's thread {:7.0f} ms\n", name, 1000 * watch.seconds(),
             1000 * (thread_seconds() - start));
  std::fflush(stdout);
}

void time_import(ui::MainWindow& window, const Path& folder) {
  ui::Session& session = window.workbench()->session();
  const ImportRequest request{.paths = {folder / "audio"}, .table = folder / "table.csv"};
  const auto wait = [](const std::function<bool()>& is_over) {
    while (!is_over()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  };
  const auto is_idle = [&] { return !session.importer().is_running(); };
  double progress = 0;
  const auto watching = QObject::connect(&session.importer(), &ui::JobRunner::progressed,
                                         [&](const QString&, double fraction) { progress = fraction; });
  ui::queue_import(session, &window, request);
  wait([&] { return progress > 0.1 || is_idle(); });
  time_step("cancel the import", [&] {
    session.importer().stop();
    wait(is_idle);
  });
  QObject::disconnect(watching);
  fmt::print("recordings after cancelling: {}\n", session.corpus().recordings.size());
  time_step("import", [&] {
    ui::queue_import(session, &window, request);
    wait(is_idle);
  });
  fmt::print("recordings: {}\n", session.corpus().recordings.size());
}

void time_table(ui::MainWindow& window) {
  auto* table = window.findChild<QTableView*>("recordings");
  auto* filter = window.findChild<QLineEdit*>("filter");
  for (int column = table->model()->columnCount() - 1; column >= 0; --column) {
    time_step("sort by " + table->model()->headerData(column, Qt::Horizontal).toString().toStdString(),
              [&] { table->sortByColumn(column, Qt::AscendingOrder); });
  }
  for (const char* words : {"e", "town 69", "sex:f accent:a", "nowhere", ""})
    time_step(fmt::format("filter \"{}\"", words), [&] { filter->setText(words); });
  table->setFocus();
  time_step("select a recording", [&] { table->selectRow(5); });
  for (const Qt::Key key : {Qt::Key_2, Qt::Key_3, Qt::Key_4})
    time_step("label it", [&] { QTest::keyClick(window.windowHandle(), key); });
  fmt::print("edits made: {}\n", window.workbench()->session().document().undo_stack().count());
  time_step("select all", [&] { table->selectAll(); });
}

}  // namespace
}  // namespace isogloss

int main(int count, char** arguments) {
  using namespace isogloss;
  const QApplication application(count, arguments);
  if (count < 2) return 2;
  ui::apply_theme(ui::Theme::Light);
  const Path folder = std::filesystem::absolute(arguments[1]);
  make_large_corpus(folder, count > 2 ? static_cast<unsigned>(std::stoul(arguments[2])) : 100'000);
  const Path project = folder / "large.isogloss";
  for (const bool imports : {true, false}) {
    if (imports && environment("ISOGLOSS_SKIP_IMPORT")) continue;
    ui::MainWindow window;
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) return 1;
    if (imports) {
      std::filesystem::remove(project);
      window.open_paths({Project::open_or_create(project).path()});
      time_import(window, folder);
    } else {
      time_step("open", [&] { window.open_paths({project}); });
      time_table(window);
    }
  }
}
