#include "ui/help.h"

#include <QMenuBar>

#include "core/base/installation.h"
#include "ui/main_window.h"
#include "ui/manual/manual_window.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"
#include "ui/workbench.h"

namespace isogloss::ui {
namespace {

/// The page that an action belongs to, or the window itself.
const QWidget* titled_owner(const QObject* object) {
  for (; object != nullptr; object = object->parent()) {
    const auto* widget = qobject_cast<const QWidget*>(object);
    if (widget != nullptr && !widget->windowTitle().isEmpty()) return widget;
  }
  return nullptr;
}

/// "A, B", or "1 to 9" for a long run.
QString describe_keys(const QStringList& keys) {
  return keys.size() > 4 ? QObject::tr("%1 to %2").arg(keys.front(), keys.back()) : keys.join(",  ");
}

const char* manual_page_about(Page page) {
  switch (page) {
    case Page::Corpus:
      return "docs/labelling.md";
    case Page::Listen:
      return "docs/listening.md";
    case Page::Map:
      return "docs/map.md";
    case Page::Train:
      return "docs/models.md";
    case Page::Results:
      return "docs/results.md";
    case Page::Predict:
      return "docs/labelling.md#suggestions";
    case Page::Sweeps:
      return "docs/papers.md#sweeps";
    case Page::Words:
      return "docs/words.md";
    case Page::Teach:
      return "docs/teaching.md";
  }
  return "README.md";
}

void show_manual(QWidget* window, const QString& path) {
  auto* manual = window->findChild<ManualWindow*>();
  (manual != nullptr ? manual : new ManualWindow(window))->open_at(path);
}

}  // namespace

void add_help_actions(QMenu* menu, MainWindow& window) {
  constexpr const char* kTutorial = "docs/tutorial.md";
  menu->addAction(QObject::tr("&Manual"), QKeySequence::HelpContents, &window, [&window] {
    show_manual(&window, window.workbench() == nullptr ? kTutorial : manual_page_about(window.workbench()->page()));
  });
  menu->addAction(QObject::tr("&Tutorial"), &window, [&window] { show_manual(&window, kTutorial); });
  menu->addAction(QObject::tr("&Keyboard shortcuts"), Qt::CTRL | Qt::Key_Slash, &window,
                  [&window] { show_shortcuts(&window); });
  menu->addSeparator();
  menu->addAction(QObject::tr("&About Isogloss"), &window, [&window] { show_about(&window); });
}

std::vector<QStringList> list_shortcuts(const QWidget* window) {
  std::vector<QStringList> places_and_texts;
  QHash<QStringList, QStringList> keys;
  for (const QAction* action : window->findChildren<QAction*>()) {
    if (action->shortcut().isEmpty()) continue;
    const QWidget* owner = titled_owner(action);
    const bool is_everywhere = owner == nullptr || owner == window;
    const QStringList entry{is_everywhere ? QObject::tr("All") : owner->windowTitle(),
                            action->text().remove('&').remove(u'…')};
    if (!keys.contains(entry)) places_and_texts.push_back(entry);
    keys[entry] << action->shortcut().toString(QKeySequence::NativeText);
    keys[entry].removeDuplicates();
  }
  std::ranges::stable_sort(places_and_texts, {}, [](const QStringList& entry) {
    return entry.front() == QObject::tr("All") ? QString() : entry.front();
  });
  for (QStringList& entry : places_and_texts) entry.insert(1, describe_keys(keys[entry]));
  return places_and_texts;
}

void show_shortcuts(QWidget* window) {
  show_table(window, QObject::tr("Keyboard shortcuts"), {QObject::tr("Page"), QObject::tr("Key"), QObject::tr("Does")},
             list_shortcuts(window));
}

void show_about(QWidget* parent) {
  show_message(
      parent, QString::fromStdString("Isogloss " + program_version()),
      QObject::tr(
          "A workbench for dialect and accent research. It is free software under the GNU General Public License, "
          "version 3 or later, and comes with no warranty.\n\nPlaces are from GeoNames (CC BY 4.0), map outlines from "
          "Natural Earth, and the voice detector's weights from Silero VAD (MIT licence)."));
}

}  // namespace isogloss::ui
