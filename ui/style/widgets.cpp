#include "ui/style/widgets.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QInputDialog>
#include <QMessageBox>
#include <QStyle>

#include "core/base/error.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {
namespace {

struct LayoutFiller {
  QBoxLayout* layout;
  int weight = 0;

  void operator()(QWidget* widget) const { layout->addWidget(widget, weight); }
  void operator()(QLayout* inner) const { layout->addLayout(inner, weight); }
  void operator()(Stretch /*stretch*/) const { layout->addStretch(1); }
  void operator()(const Growing& growing) const { std::visit(LayoutFiller{layout, growing.weight}, growing.item); }
};

class TypeFollower : public QObject {
 public:
  TypeFollower(QWidget* widget, std::function<void()> fit) : QObject(widget), fit_(std::move(fit)) {}

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::FontChange) fit_();
    return false;
  }

 private:
  std::function<void()> fit_;
};

QBoxLayout* make_box(QBoxLayout::Direction direction, std::initializer_list<LayoutItem> items, int spacing) {
  auto* layout = new QBoxLayout(direction);
  layout->setContentsMargins({});
  layout->setSpacing(spacing);
  for (const LayoutItem& item : items) std::visit(LayoutFiller{layout}, item);
  return layout;
}

QMessageBox* make_message_box(QWidget* parent, const QString& title, const QString& text) {
  auto* box =
      new QMessageBox(QMessageBox::NoIcon, "Isogloss", title + "\n\n" + text, QMessageBox::NoButton, parent->window());
  box->setTextFormat(Qt::PlainText);
  box->setTextInteractionFlags(Qt::TextSelectableByMouse);
  box->setAttribute(Qt::WA_DeleteOnClose);
  return box;
}

}  // namespace

QLabel* make_label(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("role", role);
  return label;
}

QLabel* make_paragraph(const QString& text, const char* role) {
  QLabel* label = make_label(text, role);
  label->setWordWrap(true);
  return label;
}

void set_role(QWidget* widget, const char* role) {
  widget->setProperty("role", role);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  QEvent restyled(QEvent::StyleChange);  // Makes it take the new padding.
  QCoreApplication::sendEvent(widget, &restyled);
}

QPushButton* make_button(const QString& text, const char* name, const QString& icon_name, bool is_primary) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setFocusPolicy(Qt::TabFocus);  // After a click, Space should still play.
  button->setAutoDefault(true);          // Enter presses it too, while it has the focus.
  if (!icon_name.isEmpty()) button->setIcon(icon(icon_name, is_primary ? &Colours::on_accent : &Colours::text));
  if (is_primary) button->setProperty("role", "primary");
  return button;
}

QComboBox* make_combo(const char* name, const QString& accessible_name) {
  auto* combo = new QComboBox;
  combo->setObjectName(name);
  combo->setAccessibleName(accessible_name);
  combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  combo->setMinimumContentsLength(10);
  combo->setMaxVisibleItems(20);
  return combo;
}

QToolButton* make_tool_button(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setIconSize({18, 18});
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

QAction* make_action(QWidget* owner, const QString& text, const QList<QKeySequence>& shortcuts,
                     const std::function<void()>& work) {
  auto* action = new QAction(text, owner);
  action->setShortcuts(shortcuts);
  action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  if (!shortcuts.empty()) action->setToolTip(text + " (" + shortcuts.front().toString(QKeySequence::NativeText) + ")");
  QObject::connect(action, &QAction::triggered, owner, work);
  owner->addAction(action);
  return action;
}

void style_table(QTableView* table, const char* name) {
  table->setObjectName(name);
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->setShowGrid(false);
  table->setWordWrap(false);
  table->setTabKeyNavigation(false);
  table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table->verticalHeader()->hide();
  follow_type(table, [table] { table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 10); });
  table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table->horizontalHeader()->setHighlightSections(false);
  table->horizontalHeader()->setStretchLastSection(true);
  table->horizontalHeader()->setResizeContentsPrecision(100);
}

void follow_type(QWidget* widget, const std::function<void()>& fit) {
  widget->installEventFilter(new TypeFollower(widget, fit));
  fit();
}

void set_width(QWidget* widget, int usual_pixels) {
  follow_type(widget, [widget, usual_pixels] { widget->setFixedWidth(qRound(usual_pixels * type_scale())); });
}

QBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing) {
  return make_box(QBoxLayout::LeftToRight, items, spacing);
}
QBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing) {
  return make_box(QBoxLayout::TopToBottom, items, spacing);
}

QFrame* make_card(QLayout* content, int margin) {
  auto* card = new QFrame;
  card->setProperty("role", "card");
  content->setContentsMargins(margin, margin, margin, margin);
  card->setLayout(content);
  return card;
}

QWidget* make_panel(QLayout* content) {
  auto* panel = new QWidget;
  panel->setLayout(content);
  return panel;
}

QScrollArea* make_scrollable(QWidget* content) {
  auto* area = new QScrollArea;
  area->setWidget(content);
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  return area;
}

void set_page_layout(QWidget* page, QLayout* content) {
  content->setContentsMargins(16, 12, 16, 12);
  page->setLayout(content);
}

QWidget* make_empty_state(const QString& title, const QString& advice, QWidget* action) {
  QLabel* heading = make_label(title, "title");
  QLabel* text = make_paragraph(advice, "muted");
  heading->setAlignment(Qt::AlignCenter);
  text->setAlignment(Qt::AlignCenter);
  QBoxLayout* layout = column({Stretch{}, heading, row({Stretch{}, Growing{text, 2}, Stretch{}}), Stretch{}}, 10);
  if (action != nullptr) layout->insertWidget(3, action, 0, Qt::AlignHCenter);
  return make_panel(layout);
}

void show_message(QWidget* parent, const QString& title, const QString& text, const QString& details) {
  QMessageBox* box = make_message_box(parent, title, text);
  box->setEscapeButton(box->addButton(QMessageBox::Ok));
  box->setDetailedText(details);
  box->open();
}

QMessageBox* confirm(QWidget* parent, const QString& question, const QString& explanation, const QString& yes,
                     const std::function<void()>& work) {
  QMessageBox* box = make_message_box(parent, question, explanation);
  QPushButton* accept = box->addButton(yes, QMessageBox::AcceptRole);
  accept->setObjectName("confirm");
  box->addButton(QMessageBox::Cancel);
  QObject::connect(accept, &QPushButton::clicked, parent, work);
  box->open();
  return box;
}

void ask_for_text(QWidget* parent, const QString& title, const QString& prompt, const QString& text,
                  const std::function<void(const QString&)>& work) {
  auto* dialog = new QInputDialog(parent->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setLabelText(prompt);
  dialog->setTextValue(text);
  QObject::connect(dialog, &QInputDialog::textValueSelected, parent, work);
  dialog->open();
}

}  // namespace isogloss::ui
