#include "ui/session/choosers.h"

#include <QCompleter>
#include <QLineEdit>

#include "core/jobs/audit.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

QVariant id_data(auto id) { return static_cast<qlonglong>(number(id)); }

}  // namespace

void fill_with_fields(QComboBox* combo, const Corpus& corpus, std::optional<FieldId> current, const QString& none) {
  combo->clear();
  if (!none.isEmpty()) combo->addItem(none);
  for (const auto& [id, name] : corpus.fields) combo->addItem(qt(name), id_data(id));
  combo->setCurrentIndex(current ? combo->findData(id_data(*current)) : 0);
}

std::optional<FieldId> current_field(const QComboBox* combo) {
  return combo->currentData().isValid() ? std::optional(FieldId{combo->currentData().toLongLong()}) : std::nullopt;
}

QComboBox* make_field_chooser(Session& session, const char* name) {
  QComboBox* combo = make_combo(name, QObject::tr("Label field"));
  const auto refresh = [&session, combo] {
    fill_with_fields(combo, session.corpus(),
                     session.field() != nullptr ? std::optional(session.field()->id) : std::nullopt);
  };
  refresh();
  QObject::connect(&session.document(), &Document::corpus_replaced, combo, refresh);
  QObject::connect(&session, &Session::field_selected, combo, refresh);
  QObject::connect(combo, &QComboBox::activated, combo, [&session, combo] {
    if (const auto field = current_field(combo)) session.select_field(*field);
  });
  return combo;
}

QString describe_run(const Run& run) {
  QStringList verdict{score_text(run.evaluation.scores.macro_f1)};
  if (run.exploratory) verdict << QObject::tr("exploratory");
  if (!audit_warning(run).empty()) verdict << QObject::tr("suspicious");
  return QObject::tr("Run %1: %2, %3 (F1 %4)")
      .arg(QString::number(number(run.id)), qt(run.request.label), qt(run.request.model), verdict.join(", "));
}

QComboBox* make_run_chooser(Session& session, const char* name) {
  QComboBox* combo = make_combo(name, QObject::tr("Run"));
  combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  combo->setMinimumWidth(150);
  combo->setMaximumWidth(420);
  const auto refresh = [&session, combo] {
    combo->clear();
    for (const Run& run : session.document().runs()) {
      combo->insertItem(0, describe_run(run), id_data(run.id));
    }
    if (session.run() != nullptr) combo->setCurrentIndex(combo->findData(id_data(session.run()->id)));
  };
  refresh();
  QObject::connect(&session.document(), &Document::runs_changed, combo, refresh);
  QObject::connect(&session, &Session::run_selected, combo, refresh);
  QObject::connect(combo, &QComboBox::activated, combo,
                   [&session, combo] { session.select_run(RunId{combo->currentData().toLongLong()}); });
  return combo;
}

QComboBox* make_value_chooser(Session& session, const char* name, const std::function<void(const QString&)>& chosen) {
  QComboBox* combo = make_combo(name, QObject::tr("Label"));
  combo->setEditable(true);
  combo->setInsertPolicy(QComboBox::NoInsert);
  // Inline completion would turn a new label "North" into the existing "Northern".
  combo->completer()->setCompletionMode(QCompleter::PopupCompletion);
  const auto refresh = [&session, combo, shown = std::make_shared<QStringList>()] {
    constexpr int kMostOffered = 1000;
    QStringList values;
    if (session.field() != nullptr) {
      for (const auto& [value, count] : session.document().class_counts(session.field()->id)) {
        if (values.size() == kMostOffered) break;
        if (!value.empty()) values << qt(value);
      }
    }
    combo->setCurrentIndex(-1);
    combo->clearEditText();
    if (std::exchange(*shown, values) == values) return;
    values.sort(Qt::CaseInsensitive);
    combo->clear();
    combo->addItems(values);
    combo->setCurrentIndex(-1);
  };
  refresh();
  QObject::connect(&session.document(), &Document::labels_changed, combo, refresh);
  QObject::connect(&session, &Session::field_selected, combo, refresh);
  // The list is filled anew by the edit, so that has to wait until the combo box has finished with the event.
  const auto choose = [combo, chosen] {
    QMetaObject::invokeMethod(combo, [chosen, value = combo->currentText()] { chosen(value); }, Qt::QueuedConnection);
  };
  QObject::connect(combo->lineEdit(), &QLineEdit::returnPressed, combo, choose);
  // Not `activated`, which also fires when a half-typed label loses the focus.
  QObject::connect(combo->view(), &QAbstractItemView::pressed, combo, [combo, choose](const QModelIndex& index) {
    combo->setCurrentIndex(index.row());
    combo->hidePopup();
    choose();
  });
  return combo;
}

}  // namespace isogloss::ui
