#include "ui/help.h"

#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void show_shortcuts(QWidget* parent) {
  const auto tr = [](const char* text) { return QObject::tr(text); };
  show_table(parent, tr("Keyboard shortcuts"), {tr("Page"), tr("Key"), tr("Does")},
             {{tr("All"), tr("Space"), tr("Play or stop")},
              {"", tr("Ctrl+1 to Ctrl+6"), tr("Go to a page")},
              {"", tr("Ctrl+Z, Ctrl+Shift+Z"), tr("Undo, redo")},
              {"", tr("Ctrl+."), tr("Cancel the job in the status bar")},
              {tr("Corpus"), tr("1 to 9"), tr("Give the selected recordings that class")},
              {"", tr("L"), tr("Type a label")},
              {"", tr("F2"), tr("Edit the cell")},
              {"", tr("Delete"), tr("Clear the label")},
              {"", tr("Ctrl+Delete"), tr("Remove from the project")},
              {"", tr("Ctrl+F"), tr("Filter")},
              {"", tr("Enter"), tr("Show in Listen")},
              {tr("Listen"), tr("Up, Down"), tr("Previous or next recording")},
              {"", tr("Left, Right, wheel"), tr("Scroll")},
              {"", tr("+, −, Ctrl+wheel"), tr("Zoom")},
              {"", tr("F"), tr("Fit the selection, or all")},
              {"", tr("Enter, Delete"), tr("Label the selection, delete its region")},
              {"", tr("L"), tr("Label the recording")},
              {"", tr("M"), tr("Show what the model sees")},
              {tr("Results"), tr("Arrows"), tr("Choose a cell of the matrix")},
              {tr("Predict"), tr("Y, N"), tr("Accept or reject a suggestion")}});
}

void show_about(QWidget* parent) {
  show_message(
      parent, "Isogloss " ISOGLOSS_VERSION,
      QObject::tr(
          "A workbench for dialect and accent research. It is free software under the GNU General Public License, "
          "version 3 or later, and comes with no warranty."));
}

}  // namespace isogloss::ui
