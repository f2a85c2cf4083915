#include "tests/window/driver.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QMimeData>

#include "ui/base/qt_text.h"

namespace isogloss::test {

Window::Window() {
  set_environment("HOME", at("home"));
  window_.resize(1280, 720);
  window_.show();
  window_.activateWindow();
  EXPECT_TRUE(QTest::qWaitForWindowActive(&window_));
}

void Window::open_glides(const GlideCorpus& corpus) {
  window_.open_paths({make_glide_project(at(""), corpus).path()});
  QApplication::processEvents();
}

void Window::click(const QString& name) {
  QApplication::processEvents();
  QWidget& widget = find(name);
  ASSERT_TRUE(wait_for([&] { return widget.isEnabled(); }));
  ASSERT_TRUE(widget.isVisible()) << name.toStdString();
  QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
  QApplication::processEvents();
}

void Window::click_row(const QString& view, int row, Qt::KeyboardModifiers modifiers) {
  const auto& items = find<QAbstractItemView>(view);
  QTest::mouseClick(items.viewport(), Qt::LeftButton, modifiers,
                    items.visualRect(items.model()->index(row, 0)).center());
  QApplication::processEvents();
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(window_.windowHandle(), key, modifiers);
  QApplication::processEvents();
}

void Window::type(const QString& text) {
  for (const QChar letter : text) QTest::keyClick(window_.windowHandle(), letter.toLatin1());
  QApplication::processEvents();
}

void Window::drop(const std::vector<Path>& paths) {
  QList<QUrl> urls;
  for (const Path& path : paths) urls << QUrl::fromLocalFile(ui::path_text(path));
  QMimeData data;
  data.setUrls(urls);
  QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &enter);
  ASSERT_TRUE(enter.isAccepted());
  QDropEvent release({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &release);
  ASSERT_TRUE(wait_for([this] { return !session().importer().is_running(); }));
}

void Window::set_number(const QString& name, int value) { find<QDoubleSpinBox>(name).setValue(value); }

void Window::train_and_wait() {
  click("train");
  ASSERT_TRUE(wait_for([this] { return !session().learner().is_running(); }));
  ASSERT_EQ(page(), ui::Page::Results) << take_message();
  QTest::qWait(50);  // Plots lay themselves out in a later event.
}

QString Window::cell(const QString& view, int row, int column) const {
  return find<QAbstractItemView>(view).model()->index(row, column).data().toString();
}

std::string Window::take_message() {
  if (!QTest::qWaitFor([this] { return window_.findChild<QMessageBox*>() != nullptr; }, 15'000)) return "no message";
  auto* box = window_.findChild<QMessageBox*>();
  const QString text = box->text();
  delete box;
  window_.activateWindow();
  EXPECT_TRUE(QTest::qWaitForWindowActive(&window_));
  return text.toStdString();
}

std::vector<std::string> Window::stored_values(const std::string& field) {
  const Corpus corpus = load_corpus(Project::open(session().document().project().path()));
  std::vector<std::string> values(corpus.recordings.size());
  std::ranges::transform(corpus.recordings, values.begin(),
                         [&](const Recording& recording) { return recording.value(corpus.field(field).id); });
  return values;
}

}  // namespace isogloss::test
