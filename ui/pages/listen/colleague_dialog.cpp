#include "ui/pages/listen/colleague_dialog.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDialog>
#include <QFileDialog>
#include <QHeaderView>

#include "core/jobs/colleague.h"
#include "ui/base/qt_text.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

class ColleagueDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(ColleagueDialog)

 public:
  ColleagueDialog(Session& session, QWidget* parent, const Path& file, ColleagueComparison comparison)
      : QDialog(parent),
        session_(&session),
        comparison_(std::move(comparison)),
        decisions_(comparison_.disagreements.size()),
        news_(make_paragraph()),
        take_(make_button(tr("Import them"), "take-new-work", {}, true)),
        heading_(make_label({}, "heading")),
        table_(new TextTable("disagreements", {tr("Recording"), tr("Field"), tr("Yours"), tr("Theirs"),
                                               tr("Theirs is by"), tr("Decision")})) {
    setObjectName("colleague");
    setWindowTitle(tr("Compare with %1").arg(path_text(file.filename())));
    setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* close = make_button(tr("Close"), "close-colleague");
    set_page_layout(
        this,
        column(
            {make_card(row(
                 {Growing{column({news_, make_paragraph(qt(describe_match(comparison_)), "muted")}, 2)}, take_}, 16)),
             make_agreement(),
             row({heading_, Stretch{}, make_decision(tr("Keep yours"), "keep-ours", Qt::Key_1, Decision::Ours),
                  make_decision(tr("Take theirs"), "take-theirs", Qt::Key_2, Decision::Theirs)}),
             Growing{table_},
             row({make_label(tr("Each recording plays when you reach it. Space stops it, or plays it again."), "muted"),
                  Stretch{}, close})},
            10));
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
    make_action(table_, tr("Play or stop"), {Qt::Key_Space}, [this] {
      session_->deck().player().is_playing() ? session_->deck().player().stop() : play(table_->current_row());
    })->setAutoRepeat(false);
    connect(table_, &TextTable::row_chosen, this, &ColleagueDialog::play);
    connect(take_, &QPushButton::clicked, this, &ColleagueDialog::take_new_work);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(this, &QDialog::finished, &session.deck().player(), &Player::stop);

    const bool has_news = !comparison_.new_labels.empty() || !comparison_.new_tiers.empty();
    news_->setText(
        has_news
            ? tr("They have %1 that you lack. Importing changes none of yours.").arg(qt(describe_new_work(comparison_)))
            : tr("They have no labels or tiers that you lack."));
    take_->setVisible(has_news);
    show_disagreements(0);
    table_->setFocus();
    resize(900, 600);
  }

 private:
  enum class Decision : std::uint8_t { Open, Ours, Theirs };

  QLayout* make_agreement() const {
    std::vector<QStringList> rows;
    std::size_t left_out = 0;
    for (const auto& [field, agreement, shared] : comparison_.fields) {
      left_out += shared;
      if (agreement.compared() == 0) continue;
      const double share = static_cast<double>(agreement.agreed()) / static_cast<double>(agreement.compared());
      const auto kappa = agreement.kappa();
      rows.push_back({qt(field), QString::number(agreement.compared()),
                      QString("%1 (%2)").arg(agreement.agreed()).arg(percent_text(share)),
                      kappa ? score_text(*kappa) : tr("undefined for one class")});
    }
    QString note = rows.empty()
                       ? tr("There is nothing to measure: no recording has a label of your own and one of their own.")
                       : tr("Kappa is 1 for full agreement, and 0 for what chance would give.");
    if (left_out > 0)
      note += tr(" Labels that you both have from one source, such as those made before the copy, are left out (%1).")
                  .arg(left_out);
    QBoxLayout* layout = column({make_label(tr("Agreement"), "heading"), make_paragraph(note, "muted")}, 6);
    if (rows.empty()) return layout;
    auto* table = new TextTable("agreement", {tr("Field"), tr("Labelled by both"), tr("Agreed"), tr("Cohen's kappa")});
    table->set_rows(std::move(rows));
    table->setFixedHeight(table->horizontalHeader()->sizeHint().height() +
                          std::min(table->row_count(), 4) * table->rowHeight(0) + 6);
    layout->insertWidget(1, table);
    return layout;
  }

  QPushButton* make_decision(const QString& text, const char* name, Qt::Key key, Decision decision) {
    QAction* action = make_action(this, text, {key}, [this, decision] { decide(decision); });
    action->setAutoRepeat(false);
    QPushButton* button = make_button(action->toolTip(), name);
    button->setEnabled(!decisions_.empty());
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
  }

  void show_disagreements(int current) {
    const auto value = [](const Label& label) { return label.value.empty() ? tr("(cleared)") : qt(label.value); };
    const QStringList outcomes{QString(), tr("Kept yours"), tr("Took theirs")};
    std::vector<QStringList> rows;
    rows.reserve(decisions_.size());
    for (const auto& [id, field, ours, theirs] : comparison_.disagreements) {
      const Recording* recording = session_->corpus().find(id);
      const QDate day = QDateTime::fromSecsSinceEpoch(theirs.signature.time.time_since_epoch().count()).date();
      rows.push_back({recording != nullptr ? qt(recording->name) : QString(), qt(field.name), value(ours),
                      value(theirs), qt(theirs.signature.author) + ", " + day.toString(Qt::ISODate),
                      outcomes[static_cast<int>(decisions_[rows.size()])]});
    }
    table_->set_rows(std::move(rows));
    table_->selectRow(current);
    heading_->setText(decisions_.empty() ? tr("No disagreements")
                                         : tr("Disagreements: %1 of %2 to decide")
                                               .arg(std::ranges::count(decisions_, Decision::Open))
                                               .arg(decisions_.size()));
  }

  void decide(Decision decision) {
    const int current = table_->current_row();
    if (current < 0) return;
    const auto& [id, field, ours, theirs] = comparison_.disagreements[to_index(current)];
    const Recording* recording = session_->corpus().find(id);
    if (recording == nullptr) return;
    const Label& label = decision == Decision::Ours ? ours : theirs;
    if (recording->label(field.id) != label)
      session_->document().edit_labels(tr("settling a disagreement"), {{id, field.id, label}});
    if (session_->corpus().find(id)->label(field.id) != label) return;
    decisions_[to_index(current)] = decision;
    const int next = std::min(current + 1, table_->row_count() - 1);
    show_disagreements(next);
    next != current ? play(next) : session_->deck().player().stop();
  }

  void play(int index) {
    if (index < 0) return;
    session_->select_recording(comparison_.disagreements[to_index(index)].recording);
    session_->deck().play();
  }

  void take_new_work() {
    Document& document = session_->document();
    std::vector<LabelEdit> edits;
    if (!document.attempt([&] { edits = prepare_labels(document.project(), comparison_.new_labels); })) return;
    document.attempt([&] { document.reload_corpus(); });
    const QString description = tr("importing a colleague's labels");
    bool has_failed = false;
    const auto watch = connect(&document, &Document::failed, this, [&] { has_failed = true; });
    document.undo_stack().beginMacro(description);
    document.edit_labels(description, edits);
    if (!has_failed) document.annotations().add_tiers(description, comparison_.new_tiers);
    document.undo_stack().endMacro();
    disconnect(watch);
    if (has_failed) return;
    news_->setText(tr("Imported %1, with their authors and times.").arg(qt(describe_new_work(comparison_))));
    take_->hide();
    table_->setFocus();
  }

  Session* session_;
  ColleagueComparison comparison_;
  /// One for each disagreement.
  std::vector<Decision> decisions_;
  QLabel* news_;
  QPushButton* take_;
  QLabel* heading_;
  TextTable* table_;
};

}  // namespace

void compare_with_colleague(Session& session, QWidget* parent) {
  const Path ours = session.document().project().path();
  auto* dialog = new QFileDialog(parent->window(), QObject::tr("Choose your colleague's copy of the project"),
                                 path_text(ours.parent_path()), QObject::tr("Isogloss projects (*.isogloss)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, [&session, parent, ours](const QString& file) {
    session.importer().start(QObject::tr("The projects could not be compared."),
                             [&session, parent, ours, theirs = to_path(file)](const Monitor& monitor) {
                               const auto comparison = std::make_shared<ColleagueComparison>(
                                   isogloss::compare_with_colleague(Project::open(ours), theirs, monitor));
                               return [&session, parent, theirs, comparison](const QStringList&) {
                                 auto* results = new ColleagueDialog(session, parent, theirs, std::move(*comparison));
                                 QObject::connect(&session, &QObject::destroyed, results, &QObject::deleteLater);
                                 results->open();
                               };
                             });
  });
  dialog->open();
}

}  // namespace isogloss::ui
