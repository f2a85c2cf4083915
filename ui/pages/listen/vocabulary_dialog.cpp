#include "ui/pages/listen/vocabulary_dialog.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/ipa.h"
#include "ui/pages/listen/term_chips.h"
#include "ui/session/class_keys.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr std::size_t kMostOfferedTerms = 200;

class VocabularyDialog : public QDialog {
 public:
  VocabularyDialog(QWidget* parent, Vocabulary vocabulary, const std::vector<std::string>& in_use)
      : QDialog(parent),
        vocabulary_(std::move(vocabulary)),
        list_(new QListWidget),
        entry_(new QLineEdit),
        is_closed_(new QCheckBox(QObject::tr("Allow no other labels to be typed"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    list_->setAccessibleName(QObject::tr("Terms"));
    entry_->setObjectName("new-term");
    entry_->setPlaceholderText(QObject::tr("Type a term, then Enter"));
    accept_trigraphs(entry_);
    is_closed_->setObjectName("closed");
    is_closed_->setChecked(vocabulary_.is_closed);
    QPushButton* gather = button(QObject::tr("Add those in &use"), [this, in_use] {
      for (const std::string& text : in_use) add_term(vocabulary_, text);
    });
    gather->setEnabled(!in_use.empty() && in_use.size() <= kMostOfferedTerms);
    QBoxLayout* tools = column(
        {button(QObject::tr("Move u&p"), [this] { move(-1); }), button(QObject::tr("Move &down"), [this] { move(1); }),
         button(QObject::tr("Co&lour…"), [this] { choose_colour(); }),
         button(QObject::tr("&Remove"), [this] { remove(); }), gather, Stretch{}},
        6);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    set_page_layout(this, column({make_paragraph(QObject::tr("The first ten terms go on the keys 1 to 0."), "muted"),
                                  entry_, Growing{row({Growing{list_}, tools})}, is_closed_, buttons}));
    // With a term half typed, Enter and OK add it. With none, they close.
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
      const bool stays = entry_->hasFocus() && !entry_->text().trimmed().isEmpty();
      add_term(vocabulary_, tidy_text(entry_->text().toStdString()));
      entry_->clear();
      stays ? show_terms(to_row(vocabulary_.terms.size()) - 1) : accept();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    show_terms(0);
    entry_->setFocus();
    resize(420, 420);
  }

  Vocabulary vocabulary() const { return {vocabulary_.terms, is_closed_->isChecked() && !vocabulary_.terms.empty()}; }

 private:
  QPushButton* button(const QString& text, const std::function<void()>& work) {
    QPushButton* made = make_button(text, "");
    made->setAutoDefault(false);
    connect(made, &QPushButton::clicked, this, [this, work] {
      work();
      show_terms(list_->currentRow());
    });
    return made;
  }

  void show_terms(int current) {
    list_->clear();
    for (const Term& term : vocabulary_.terms) {
      const QString key =
          list_->count() < kTermKeys ? QString("%1   ").arg((list_->count() + 1) % kTermKeys) : QString();
      list_->addItem(new QListWidgetItem(swatch(term.colour), key + qt(term.text)));
    }
    list_->setCurrentRow(std::min(std::max(current, 0), list_->count() - 1));
  }

  void move(int steps) {
    const int from = list_->currentRow();
    if (from < 0 || from + steps < 0 || from + steps >= list_->count()) return;
    std::swap(vocabulary_.terms[to_index(from)], vocabulary_.terms[to_index(from + steps)]);
    list_->setCurrentRow(from + steps);
  }

  void remove() {
    if (list_->currentRow() >= 0) vocabulary_.terms.erase(vocabulary_.terms.begin() + list_->currentRow());
  }

  void choose_colour() {
    if (list_->currentRow() < 0) return;
    Term& term = vocabulary_.terms[to_index(list_->currentRow())];
    if (const QColor chosen = QColorDialog::getColor(term.colour, this); chosen.isValid())
      term.colour = chosen.rgb() & RGB_MASK;
  }

  Vocabulary vocabulary_;
  QListWidget* list_;
  QLineEdit* entry_;
  QCheckBox* is_closed_;
};

}  // namespace

void edit_vocabulary(QWidget* parent, Annotations& annotations, const VocabularyKey& key, const QString& owner_name,
                     const Vocabulary& vocabulary, const std::vector<std::string>& in_use) {
  auto* dialog = new VocabularyDialog(parent, vocabulary, in_use);
  dialog->setWindowTitle(QObject::tr("Vocabulary of “%1”").arg(owner_name));
  QObject::connect(dialog, &QDialog::accepted, parent,
                   [&annotations, key, dialog] { annotations.set_vocabulary(key, dialog->vocabulary()); });
  dialog->open();
}

}  // namespace isogloss::ui
