#include "ui/pages/corpus/class_list.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/base/qt_text.h"
#include "ui/session/class_keys.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr std::size_t kMostListed = 1000;
constexpr int kCountRole = Qt::UserRole;
constexpr int kShareRole = Qt::UserRole + 1;
constexpr int kValueRole = Qt::UserRole + 2;

int digit_for(std::size_t index) { return static_cast<int>((index + 1) % kClassKeys); }

class ClassBar : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {100, option.fontMetrics.height() + 13};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const bool is_class = !index.data(kValueRole).toString().isEmpty();
    const QRect key(option.rect.left() + 2, option.rect.center().y() - 8, 17, 17);
    const QRect line = option.rect.adjusted(26, 1, -4, -7);
    const QString count = index.data(kCountRole).toString();
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, colours().tint);
    painter->setRenderHint(QPainter::Antialiasing);
    if (is_class && to_index(index.row()) < kClassKeys) {
      painter->setPen(colours().border);
      painter->drawRoundedRect(QRectF(key).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
      painter->setPen(colours().muted);
      painter->drawText(key, Qt::AlignCenter, QString::number(digit_for(to_index(index.row()))));
    }
    painter->setPen(is_class ? colours().text : colours().muted);
    const int room = line.width() - option.fontMetrics.horizontalAdvance(count) - 8;
    painter->drawText(line, Qt::AlignVCenter,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room));
    painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, count);
    const QRectF bar(line.left(), line.bottom() + 1, line.width() * index.data(kShareRole).toDouble(), 3);
    painter->fillRect(bar, is_class ? colours().accent : colours().faint);
    painter->restore();
  }
};

}  // namespace

ClassList::ClassList(Session& session) : session_(&session) {
  setObjectName("classes");
  setAccessibleName(tr("Classes and their counts"));
  setItemDelegate(new ClassBar(this));
  setUniformItemSizes(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  start_field();
  connect(&session, &Session::field_selected, this, &ClassList::start_field);
  connect(&session.document(), &Document::corpus_replaced, this, &ClassList::start_field);
  connect(&session.document(), &Document::labels_changed, this, &ClassList::refresh);
  connect(&session.document().annotations(), &Annotations::changed, this, &ClassList::refresh);
  const auto toggle = [this](const QListWidgetItem* item) {
    const std::string value = item->data(kValueRole).toString().toStdString();
    choose(chosen_ == value ? std::nullopt : std::optional(value));
  };
  connect(this, &QListWidget::itemClicked, this, toggle);
  make_action(this, tr("Show only this class, or all again"), {Qt::Key_Return, Qt::Key_Enter}, [this, toggle] {
    if (currentItem() != nullptr) toggle(currentItem());
  });
}

void ClassList::bind_keys(QWidget* owner, const std::function<void(const QString&)>& label) {
  for (std::size_t index = 0; index < kClassKeys; ++index) {
    make_action(owner, tr("Label as the class with that number"), {QKeySequence(Qt::Key_0 + digit_for(index))},
                [this, index, label] {
                  if (index < classes_.size()) label(qt(classes_[index]));
                });
  }
}

void ClassList::choose(std::optional<std::string> value) {
  chosen_ = std::move(value);
  if (!chosen_) clearSelection();
  emit class_chosen(chosen_);
}

void ClassList::start_field() {
  if (chosen_) choose({});
  refresh();
}

void ClassList::refresh() {
  static const Document::ClassCounts none;
  const auto& counts = session_->field() != nullptr ? session_->document().class_counts(session_->field()->id) : none;
  const auto count_for = [&](const std::string& value) { return counts.contains(value) ? counts.at(value) : 0; };
  classes_.clear();
  if (session_->field() != nullptr) classes_ = classes_by_key(session_->document(), session_->field()->id, kMostListed);
  std::vector<std::string> values = classes_;
  if (counts.contains("")) values.emplace_back();
  int most = 1;
  for (const std::string& value : values) most = std::max(most, count_for(value));
  // Items are reused, so that the list keeps its scroll position.
  while (count() > to_row(values.size())) delete item(count() - 1);
  for (int line = 0; line < to_row(values.size()); ++line) {
    const std::string& value = values[to_index(line)];
    QListWidgetItem* entry = line < count() ? item(line) : new QListWidgetItem(this);
    entry->setText(value.empty() ? tr("No label") : qt(value));
    entry->setData(kValueRole, qt(value));
    entry->setData(kCountRole, count_for(value));
    entry->setData(kShareRole, static_cast<double>(count_for(value)) / most);
    entry->setSelected(value == chosen_);
  }
}

void ClassList::unlist(const Field& field, const QString& value) {
  Annotations& annotations = session_->document().annotations();
  Vocabulary vocabulary = annotations.vocabulary(VocabularyKey::of_field(field.id));
  std::erase_if(vocabulary.terms, [&](const Term& term) { return qt(term.text) == value; });
  annotations.set_vocabulary(VocabularyKey::of_field(field.id), vocabulary);
}

void ClassList::contextMenuEvent(QContextMenuEvent* event) {
  const QListWidgetItem* entry = event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem();
  const QString value = entry != nullptr ? entry->data(kValueRole).toString() : QString();
  if (value.isEmpty()) return;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const Field field = *session_->field();
  menu->addAction(tr("Rename or merge…"), this, [this, value, field] {
    ask_for_text(this, tr("Rename or merge"), tr("New name. Another class's name merges the two."), value,
                 [this, value, field](const QString& name) {
                   session_->document().rename_class(field.id, value.toStdString(), name);
                   start_field();
                 });
  });
  menu->addAction(tr("Take it off the list"), this, [this, value, field] { unlist(field, value); })
      ->setEnabled(entry->data(kCountRole).toInt() == 0);
  menu->popup(event->globalPos());
}

}  // namespace isogloss::ui
