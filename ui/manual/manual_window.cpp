#include "ui/manual/manual_window.h"

#include <QLineEdit>
#include <QListWidget>
#include <QScreen>

#include "ui/manual/manual_text.h"
#include "ui/manual/manual_view.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent, Qt::Window),
      search_(new QLineEdit),
      contents_(new QListWidget),
      nothing_found_(make_paragraph(tr("No section holds all these words. Try fewer, or shorter ones."), "muted")),
      view_(new ManualView) {
  setWindowTitle(tr("Manual"));
  search_->setObjectName("manual-search");
  search_->setPlaceholderText(tr("Search the manual"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  contents_->setObjectName("manual-contents");
  contents_->setAccessibleName(tr("Contents"));
  contents_->setWordWrap(true);
  contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  view_->setObjectName("manual-page");
  view_->setAccessibleName(tr("Page of the manual"));

  QBoxLayout* controls = row({make_history_button(tr("Back"), "←", QKeySequence::Back, true),
                              make_history_button(tr("Forward"), "→", QKeySequence::Forward, false), Growing{search_}},
                             4);
  QWidget* side = make_panel(column({controls, nothing_found_, Growing{contents_}}));
  side->setFixedWidth(18 * fontMetrics().height());
  set_page_layout(this, row({side, Growing{make_card(column({view_}), 4)}}));
  resize(QSize(1100, 820).boundedTo(screen()->availableSize() * 0.82));  // Leaves room for the title bar.

  make_action(this, tr("Search the manual"), {QKeySequence::Find}, [this] {
    search_->setFocus();
    search_->selectAll();
  });
  connect(search_, &QLineEdit::textChanged, this, &ManualWindow::fill_contents);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    contents_->setCurrentRow(0);
    contents_->setFocus();
  });
  connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item != nullptr) view_->setSource(item->data(Qt::UserRole).toUrl());
  });
  connect(view_, &QTextBrowser::sourceChanged, this, &ManualWindow::show_in_contents);
  fill_contents();
}

QWidget* ManualWindow::make_history_button(const QString& text, const QString& sign, QKeySequence::StandardKey key,
                                           bool is_back) {
  QAction* action = make_action(this, text, {key}, [this, is_back] { is_back ? view_->backward() : view_->forward(); });
  action->setIconText(sign);
  action->setEnabled(false);
  connect(view_, is_back ? &QTextBrowser::backwardAvailable : &QTextBrowser::forwardAvailable, action,
          &QAction::setEnabled);
  return make_tool_button(action);
}

void ManualWindow::open_at(const QString& path) {
  search_->clear();
  show();
  view_->setSource(manual_address(path));
  view_->setFocus();
  raise();
  activateWindow();
}

void ManualWindow::fill_contents() {
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  const QSignalBlocker staying_on_the_page(contents_);
  contents_->clear();
  for (const ManualSection& section : search_manual(words)) {
    const bool is_top = !section.address.hasFragment();
    if (!is_top && words.isEmpty()) continue;
    auto* item = new QListWidgetItem(is_top ? section.title : section.page_title + " › " + section.title, contents_);
    item->setData(Qt::UserRole, section.address);
  }
  nothing_found_->setVisible(contents_->count() == 0);
  view_->highlight(words);
  show_in_contents(view_->source());
}

void ManualWindow::show_in_contents(const QUrl& address) {
  if (!search_->text().trimmed().isEmpty()) return;
  const QSignalBlocker staying_at_the_heading(contents_);
  const QUrl page = address.adjusted(QUrl::RemoveFragment);
  for (int index = 0; index < contents_->count(); ++index) {
    if (contents_->item(index)->data(Qt::UserRole) == page) contents_->setCurrentRow(index);
  }
}

}  // namespace isogloss::ui
