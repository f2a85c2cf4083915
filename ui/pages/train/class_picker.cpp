#include "ui/pages/train/class_picker.h"

#include <QListWidget>
#include <QMenu>
#include <QWidgetAction>

#include "core/base/text.h"
#include "ui/base/qt_text.h"

namespace isogloss::ui {

ClassPicker::ClassPicker(Session& session) : session_(&session), list_(new QListWidget) {
  setObjectName("class-picker");
  setAccessibleName(tr("Classes"));
  list_->setObjectName("class-checklist");
  list_->setMinimumSize(300, 260);
  auto* menu = new QMenu(this);
  auto* holder = new QWidgetAction(menu);
  holder->setDefaultWidget(list_);
  menu->addAction(holder);
  setMenu(menu);
  connect(menu, &QMenu::aboutToShow, list_, qOverload<>(&QWidget::setFocus));
  connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    const std::string& name = sizes_[to_index(list_->row(item))].name;
    unticked_.erase(name);
    if (item->checkState() != Qt::Checked) unticked_.insert(name);
    show_count();
    emit changed();
  });
  connect(&session, &Session::field_selected, this, [this] { unticked_.clear(); });
}

bool ClassPicker::is_ticked(const ClassSize& size) const {
  return size.speakers >= kFewestSpeakersPerClass && !unticked_.contains(size.name);
}

std::vector<std::string> ClassPicker::chosen() const {
  std::vector<std::string> names;
  for (const ClassSize& size : sizes_) {
    if (is_ticked(size)) names.push_back(size.name);
  }
  // With too few left, asking for all lets the plan say what is lacking.
  const bool lacks_speakers = names.size() < 2 && unticked_.empty();
  if (names.empty() && !unticked_.empty()) names.push_back(*unticked_.begin());
  return names.size() == sizes_.size() || lacks_speakers ? std::vector<std::string>{} : names;
}

void ClassPicker::refresh(const TrainRequest& request) {
  const QSignalBlocker quiet(list_);
  list_->clear();
  const FieldId field = session_->field() != nullptr ? session_->field()->id : FieldId{};
  auto labelled = label_passages(session_->corpus(), session_->document().annotations().tiers(), field, request);
  drop_those_without_audio(labelled);
  sizes_ = class_sizes(session_->corpus(), labelled);
  for (const ClassSize& size : sizes_) {
    auto* item = new QListWidgetItem(qt(size.name + "  (" + count_of(size.speakers, "speaker") + ")"), list_);
    item->setCheckState(is_ticked(size) ? Qt::Checked : Qt::Unchecked);
    if (size.speakers < kFewestSpeakersPerClass) item->setFlags(Qt::NoItemFlags);
  }
  show_count();
}

void ClassPicker::show_count() {
  const auto ticked = std::ranges::count_if(sizes_, [this](const ClassSize& size) { return is_ticked(size); });
  setText(ticked == std::ssize(sizes_) ? tr("All %1 classes").arg(ticked)
                                       : tr("%1 of %2 classes").arg(ticked).arg(sizes_.size()));
}

}  // namespace isogloss::ui
