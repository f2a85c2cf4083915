#include "ui/pages/corpus/merge_dialog.h"

#include <QDialog>
#include <QListWidget>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void offer_merging(Session& session, QWidget* parent, const std::vector<SimilarLabel>& similar) {
  auto* list = new QListWidget;
  list->setObjectName("similar-labels");
  list->setAccessibleName(QObject::tr("Labels to merge"));
  for (const auto& [field, from, to, from_count, to_count] : similar) {
    auto* item = new QListWidgetItem(
        QString("  %1:  “%2” (%3)  →  “%4” (%5)")
            .arg(qt(field.name), qt(from), QString::number(from_count), qt(to), QString::number(to_count)),
        list);
    item->setSizeHint({0, list->fontMetrics().height() + 12});
    // A slip may be another word, so only a difference of letter case starts ticked.
    item->setCheckState(fold_case(from) == fold_case(to) ? Qt::Checked : Qt::Unchecked);
  }
  auto* dialog = new QDialog(parent->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Similar labels"));
  QPushButton* all = make_button(QObject::tr("Tick all"), "tick-similar");
  QPushButton* leave = make_button(QObject::tr("Leave them"), "leave-similar");
  QPushButton* merge = make_button(QObject::tr("Merge the ticked"), "merge-similar", {}, true);
  merge->setDefault(true);
  set_page_layout(
      dialog,
      column({make_label(QObject::tr("Some labels look alike"), "title"),
              make_paragraph(
                  QObject::tr(
                      "Each spelling counts as a class of its own. Tick those that mean the same as the commoner one."),
                  "muted"),
              Growing{list}, row({all, Stretch{}, leave, merge})},
             10));
  QObject::connect(all, &QPushButton::clicked, list, [list] {
    for (int line = 0; line < list->count(); ++line) list->item(line)->setCheckState(Qt::Checked);
  });
  QObject::connect(leave, &QPushButton::clicked, dialog, &QDialog::reject);
  QObject::connect(merge, &QPushButton::clicked, dialog, &QDialog::accept);
  QObject::connect(&session, &QObject::destroyed, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &session, [&session, list, similar] {
    std::vector<SimilarLabel> ticked;
    for (int line = 0; line < list->count(); ++line) {
      if (list->item(line)->checkState() == Qt::Checked) ticked.push_back(similar[to_index(line)]);
    }
    session.document().rename_classes(QObject::tr("merging %1").arg(qt(count_of(ticked.size(), "spelling"))), ticked);
  });
  dialog->resize(620, 420);
  dialog->open();
}

}  // namespace isogloss::ui
