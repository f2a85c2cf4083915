#include "ui/pages/train/model_picker.h"

#include <QRadioButton>

#include "core/base/phrase.h"
#include "core/base/time_remaining.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

ModelPicker::ModelPicker() {
  const std::array<std::pair<ModelGroup, QString>, 3> groups{{{ModelGroup::Quick, tr("Quick to start")},
                                                              {ModelGroup::Best, tr("Best")},
                                                              {ModelGroup::Papers, tr("As in the papers")}}};
  QBoxLayout* layout = column({}, 2);
  for (const auto& [group, title] : groups) {
    layout->addSpacing(5);
    layout->addWidget(make_label(title, "heading"));
    for (std::size_t index = 0; index < all_models().size(); ++index) {
      const ModelSpec& model = all_models()[index];
      if (model.group != group) continue;
      auto* button = new QRadioButton(qt(model.name));
      button->setObjectName(qt(model.name));
      button->setToolTip(qt(translated(model.summary)));
      button->setChecked(model.name == TrainRequest().model);
      buttons_.addButton(button, to_row(index));
      times_[index] = make_label({}, "muted");
      times_[index]->setObjectName(qt(model.name) + "-time");
      layout->addLayout(row({Growing{button}, times_[index]}));
    }
  }
  QLabel* summary = make_paragraph(qt(translated(chosen().summary)), "muted");
  layout->addSpacing(6);
  layout->addWidget(summary);
  setLayout(layout);
  connect(&buttons_, &QButtonGroup::idClicked, this, [this, summary] {
    summary->setText(qt(translated(chosen().summary)));
    emit changed();
  });
}

const ModelSpec& ModelPicker::chosen() const { return all_models()[to_index(buttons_.checkedId())]; }

void ModelPicker::choose(const ModelSpec& model) {
  buttons_.button(static_cast<int>(&model - all_models().data()))->click();
}

void ModelPicker::show_estimates(const std::vector<Estimate>& estimates) {
  for (const auto& [index, label] : times_) {
    label->clear();
    if (index >= estimates.size()) continue;
    const QString time = qt(describe_duration(estimates[index].seconds));
    label->setText(estimates[index].needs_download
                       ? tr("%1 + %2 MB").arg(time).arg(all_models()[index].pretrained.megabytes)
                       : tr("about %1").arg(time));
  }
}

}  // namespace isogloss::ui
