#include "ui/pages/train/settings_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

SettingsForm::SettingsForm(Session& session) : form_(new QFormLayout(this)), encoder_folder_(new QLineEdit) {
  form_->setContentsMargins({});
  form_->setVerticalSpacing(6);
  add_split_rows(session);
  add_material_rows();
  add_learning_rows();
  for (QSpinBox* box : findChildren<QSpinBox*>()) connect(box, &QSpinBox::valueChanged, this, &SettingsForm::changed);
  for (QComboBox* box : findChildren<QComboBox*>()) connect(box, &QComboBox::activated, this, &SettingsForm::changed);
  for (QCheckBox* box : findChildren<QCheckBox*>()) connect(box, &QCheckBox::toggled, this, &SettingsForm::changed);
  for (QLineEdit* box : findChildren<QLineEdit*>(Qt::FindDirectChildrenOnly))
    connect(box, &QLineEdit::textChanged, this, &SettingsForm::changed);
}

void SettingsForm::apply_to(TrainRequest& request) const {
  for (const auto& apply : appliers_) apply(request);
}

void SettingsForm::set_encoder_folder(const QString& folder) { encoder_folder_->setText(folder); }

void SettingsForm::add_row(const QString& label, QWidget* control, const QString& explanation,
                           std::function<void(TrainRequest&)> apply) {
  control->setToolTip(explanation);
  label.isEmpty() ? form_->addRow(control) : form_->addRow(label, control);
  appliers_.push_back(std::move(apply));
}

void SettingsForm::add_count(const char* name, const QString& label, const QString& automatic,
                             const QString& explanation, std::optional<std::size_t> TrainRequest::* setting) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setRange(0, 100'000);
  box->setSpecialValueText(automatic);
  add_row(label, box, explanation, [box, setting](TrainRequest& request) {
    if (box->value() > 0) request.*setting = box->value();
  });
}

void SettingsForm::add_switch(const char* name, const QString& label, const QString& explanation,
                              bool TrainRequest::* setting) {
  auto* box = new QCheckBox(label);
  box->setObjectName(name);
  add_row({}, box, explanation, [box, setting](TrainRequest& request) { request.*setting = box->isChecked(); });
}

void SettingsForm::add_split_rows(Session& session) {
  auto* folds = new QSpinBox;
  folds->setObjectName("folds");
  folds->setRange(1, 100);
  folds->setValue(static_cast<int>(TrainRequest().folds));
  folds->setSpecialValueText(tr("one 80/10/10 split"));
  add_row(tr("Folds"), folds,
          tr("Each fold tests a different share of the speakers, so that every recording is tested once."),
          [folds](TrainRequest& request) { request.folds = static_cast<std::size_t>(folds->value()); });

  QComboBox* field = make_combo("fold-field", tr("Folds from"));
  const auto fill = [&session, field] {
    fill_with_fields(field, session.corpus(), current_field(field), tr("a random draw"));
  };
  fill();
  connect(&session.document(), &Document::corpus_replaced, field, fill);
  connect(field, &QComboBox::currentIndexChanged, folds, [folds](int index) { folds->setEnabled(index <= 0); });
  add_row(tr("Folds from"), field, tr("A field that says which fold each recording is tested in."),
          [field](TrainRequest& request) {
            if (current_field(field)) request.fold_field = field->currentText().toStdString();
          });
}

void SettingsForm::add_material_rows() {
  add_count("per-class", tr("Most per class"), tr("all"), tr("Recordings of each class that take part at all."),
            &TrainRequest::per_class);
  add_count("train-per-class", tr("Undersample to"), tr("model's own"),
            tr("Recordings of each class to train on. Testing still uses all."), &TrainRequest::train_per_class);

  QComboBox* suggestions = make_combo("suggestion-use", tr("Accepted suggestions"));
  suggestions->addItems({tr("train only"), tr("ignore"), tr("train and test")});
  add_row(tr("Suggestions"), suggestions,
          tr("Accepted suggestions came from a model, so testing on them flatters the next one."),
          [suggestions](TrainRequest& request) {
            request.suggestions = static_cast<SuggestionUse>(suggestions->currentIndex());
          });

  add_switch("regions-only", tr("Use labelled regions only"),
             tr("The model hears only the regions that you labelled in Listen."), &TrainRequest::regions_only);
  auto* texts = new QLineEdit;
  texts->setPlaceholderText(tr("any"));
  add_row(tr("Region texts"), texts, tr("Only regions with these texts, separated by commas."),
          [texts](TrainRequest& request) {
            for (const QString& text : texts->text().split(',', Qt::SkipEmptyParts))
              request.region_texts.push_back(text.trimmed().toStdString());
            request.regions_only = request.regions_only || !request.region_texts.empty();
          });
}

void SettingsForm::add_learning_rows() {
  add_switch("thorough", tr("Train tdnn three times as long"), tr("It scores a little better."),
             &TrainRequest::thorough);
  add_count("epochs", tr("Epochs"), tr("model's own"), tr("The most passes over the training audio."),
            &TrainRequest::epochs);
  add_count("batch-size", tr("Batch size"), tr("model's own"), tr("Chunks of audio in each training step."),
            &TrainRequest::batch_size);

  auto* rate = new QDoubleSpinBox;
  rate->setDecimals(5);
  rate->setRange(0, 10);
  rate->setSingleStep(0.001);
  rate->setSpecialValueText(tr("model's own"));
  add_row(tr("Learning rate"), rate, tr("How far each training step moves the weights."),
          [rate](TrainRequest& request) {
            if (rate->value() > 0) request.learning_rate = rate->value();
          });

  auto* seed = new QSpinBox;
  seed->setRange(0, 1'000'000);
  seed->setValue(static_cast<int>(TrainRequest().seed));
  add_row(tr("Seed"), seed, tr("The same seed gives the same result on this computer."),
          [seed](TrainRequest& request) { request.seed = static_cast<std::uint32_t>(seed->value()); });

  encoder_folder_->setPlaceholderText(tr("the hub's cache"));
  add_row(tr("Model folder"), encoder_folder_,
          tr("A folder with a pretrained model's config.json and model.safetensors."),
          [this](TrainRequest& request) { request.encoder_folder = encoder_folder_->text().trimmed().toStdString(); });
}

}  // namespace isogloss::ui
