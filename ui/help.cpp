#include "ui/help.h"

#include "core/base/installation.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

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

}  // namespace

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
