#include "ui/pages/train/settings_form.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/session/choosers.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

template <class Item>
constexpr char kListSeparator = std::is_same_v<Item, std::vector<std::string>> ? ';' : ',';

void from_text(const QString& text, std::string& value) { value = text.trimmed().toStdString(); }
template <class Item>
void from_text(const QString& text, std::vector<Item>& items) {
  items.clear();
  for (const QString& part : text.split(kListSeparator<Item>)) {
    if (!part.trimmed().isEmpty()) from_text(part, items.emplace_back());
  }
}

/// Beside a semicolon, or with no space after it where commas are decimal, a comma does not separate.
void from_text(const QString& text, std::vector<double>& numbers) {
  const bool has_decimal_commas = text.contains(';') || QLocale().decimalPoint() == ",";
  numbers.clear();
  for (const QString& part :
       text.split(QRegularExpression(has_decimal_commas ? R"(,?(\s|;|$))" : R"([\s,])"), Qt::SkipEmptyParts))
    numbers.push_back(parse_number(part.toStdString()).value_or(NAN));
}

QString to_text(const std::string& value) { return qt(value); }
QString to_text(double value) { return QString::number(value); }
template <class Item>
QString to_text(const std::vector<Item>& items) {
  QStringList parts;
  for (const Item& item : items) parts << to_text(item);
  return parts.join(QString(kListSeparator<Item>) + ' ');
}

template <class Number>
void from_number(double number, bool /*is_lowest*/, Number& value) {
  value = static_cast<Number>(number);
}
template <class Number>
void from_number(double number, bool is_lowest, std::optional<Number>& value) {
  value = is_lowest ? std::nullopt : std::optional(static_cast<Number>(number));
}

}  // namespace

SettingsForm::SettingsForm(Session& session) : session_(&session), form_(new QFormLayout(this)) {
  form_->setContentsMargins({});
  form_->setVerticalSpacing(6);
  add_class_rows();
  add_material_rows();
  add_learning_rows();
  show_request({});
}

void SettingsForm::apply_to(TrainRequest& request) const {
  for (const Binding& binding : bindings_) binding.read(request);
  if (request.label_is_tier)
    request.label = request.tier.empty() ? std::string(kDefaultTier) : std::exchange(request.tier, {});
}

void SettingsForm::show_request(const TrainRequest& request) {
  {
    const QSignalBlocker quiet(this);
    for (const Binding& binding : bindings_) binding.show(request);
  }
  emit changed();
}

void SettingsForm::set_encoder_folder(const std::string& folder) {
  TrainRequest shown;
  for (const Binding& binding : bindings_) binding.read(shown);
  shown.encoder_folder = folder;
  show_request(shown);
}

bool SettingsForm::eventFilter(QObject* /*control*/, QEvent* event) {
  if (event->type() != QEvent::Wheel) return false;
  event->ignore();
  return true;
}

void SettingsForm::add_heading(const QString& text) { form_->addRow(make_label(text, "heading")); }

void SettingsForm::add_row(const Setting& setting, QWidget* control, Binding binding) {
  control->setObjectName(setting.name);
  control->setToolTip(plain_tool_tip(setting.explanation));
  control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  control->setFocusPolicy(Qt::StrongFocus);
  control->installEventFilter(this);
  qobject_cast<QCheckBox*>(control) != nullptr ? form_->addRow(control) : form_->addRow(setting.label, control);
  bindings_.push_back(std::move(binding));
}

void SettingsForm::add_switch(const Setting& setting, bool TrainRequest::* member) {
  auto* box = new QCheckBox(setting.label);
  connect(box, &QCheckBox::toggled, this, &SettingsForm::changed);
  add_row(setting, box,
          {[=](TrainRequest& request) { request.*member = box->isChecked(); },
           [=](const TrainRequest& request) { box->setChecked(request.*member); }});
}

template <class Value>
void SettingsForm::add_number(const Setting& setting, const QString& unset, Value TrainRequest::* member, double lowest,
                              int decimals) {
  auto* box = new QDoubleSpinBox;
  box->setDecimals(decimals);
  box->setRange(lowest, 1e6);
  box->setSingleStep(decimals == 0 ? 1 : 0.001);
  box->setSpecialValueText(unset);
  connect(box, &QDoubleSpinBox::valueChanged, this, &SettingsForm::changed);
  add_row(setting, box,
          {[=](TrainRequest& request) { from_number(box->value(), box->value() == lowest, request.*member); },
           [=](const TrainRequest& request) {
             const std::optional value(request.*member);
             box->setValue(value ? static_cast<double>(*value) : lowest);
           }});
}

template <class Value>
void SettingsForm::add_text(const Setting& setting, const QString& example, Value TrainRequest::* member) {
  auto* box = new QLineEdit;
  box->setPlaceholderText(example);
  connect(box, &QLineEdit::textChanged, this, &SettingsForm::changed);
  add_row(setting, box,
          {[=](TrainRequest& request) { from_text(box->text(), request.*member); },
           [=](const TrainRequest& request) { box->setText(to_text(request.*member)); }});
}

template <class Enum>
void SettingsForm::add_choice(const Setting& setting, const QStringList& choices, Enum TrainRequest::* member) {
  QComboBox* box = make_combo(setting.name, setting.label);
  box->addItems(choices);
  connect(box, &QComboBox::activated, this, &SettingsForm::changed);
  add_row(setting, box,
          {[=](TrainRequest& request) { request.*member = static_cast<Enum>(box->currentIndex()); },
           [=](const TrainRequest& request) { box->setCurrentIndex(static_cast<int>(request.*member)); }});
}

void SettingsForm::add_field(const Setting& setting, const QString& none, std::string TrainRequest::* member) {
  QComboBox* box = make_combo(setting.name, setting.label);
  const auto fill = [this, box, none] { fill_with_fields(box, session_->corpus(), current_field(box), none); };
  fill();
  connect(&session_->document(), &Document::corpus_replaced, box, fill);
  connect(box, &QComboBox::activated, this, &SettingsForm::changed);
  add_row(
      setting, box,
      {[=](TrainRequest& request) { request.*member = current_field(box) ? box->currentText().toStdString() : ""; },
       [=](const TrainRequest& request) { box->setCurrentIndex(std::max(0, box->findText(qt(request.*member)))); }});
}

void SettingsForm::add_class_rows() {
  add_heading(tr("Classes"));
  add_number({"top", tr("Largest classes"), tr("Use only this many of the largest classes.")}, tr("all"),
             &TrainRequest::top);
  add_text({"merge", tr("Merge"), tr("Classes to make one for this run. A semicolon starts another group.")},
           tr("a, b; c, d"), &TrainRequest::merge);
  add_field({"sub-label", tr("Divide by"), tr("A field that divides the classes further, such as sub-dialects.")},
            tr("nothing"), &TrainRequest::sub_label);
  add_text(
      {"split", tr("Divide only"), tr("The parents that keep their children. All others count as one class each.")},
      tr("all parents"), &TrainRequest::split);
  add_switch({"parents-only", tr("Parent classes only"), tr("Takes “South > Inland” as “South”.")},
             &TrainRequest::parents_only);
  add_text({"bands", tr("Bands"), tr("Cuts a numeric label, such as age, at these values.")}, tr("30, 50"),
           &TrainRequest::bands);
  add_text({"also", tr("Also learn"), tr("Other fields to learn at the same time. Each gets a run of its own.")},
           tr("sex, age"), &TrainRequest::also);
}

void SettingsForm::add_material_rows() {
  add_heading(tr("Material"));
  add_number(
      {"per-class", tr("Most per class"), tr("Recordings of each class that take part at all, as in the DARE paper.")},
      tr("all"), &TrainRequest::per_class);
  add_choice({"suggestions", tr("Suggestions"),
              tr("Accepted suggestions came from a model, so testing on them flatters the next one.")},
             {tr("train only"), tr("ignore"), tr("train and test")}, &TrainRequest::suggestions);
  add_text({"tier", tr("Only the tier"),
            tr("The model hears only this tier's intervals. Those that you draw in Listen are in “regions”.")},
           tr("whole recordings"), &TrainRequest::tier);
  add_text({"texts", tr("Only the texts"),
            tr("The model hears only intervals with these texts, such as one vowel or word.")},
           tr("any"), &TrainRequest::texts);
  add_switch({"label-is-tier", tr("The intervals' texts are the classes"),
              tr("Learns to tell intervals apart, in place of recordings.")},
             &TrainRequest::label_is_tier);
  add_switch({"background-filter", tr("Set aside accompanied singing"),
              tr("Leaves out recordings whose pauses are above 4% of the sung level.")},
             &TrainRequest::background_filter);
  add_switch({"remove-silence", tr("Remove silence"),
              tr("The model hears only what the voice detector passes, at the threshold set in Listen. The papers' "
                 "models use the paper's detector.")},
             &TrainRequest::remove_silence);
  add_choice(
      {"noise-search", tr("Paper's detector"), tr("As published, it takes notes held for over 1.5 s for noise.")},
      {tr("keeps held notes"), tr("as published")}, &TrainRequest::noise_search);
  add_number({"noise-db", tr("Added noise, dB"),
              tr("Also trains on copies with Gaussian noise this far below the sound. Try 20.")},
             tr("none"), &TrainRequest::noise_db);
}

void SettingsForm::add_learning_rows() {
  const QString own = tr("model's own");
  add_heading(tr("Splitting and learning"));
  add_number({"folds", tr("Folds"),
              tr("Each fold tests a different share of the speakers, so that every recording is tested once.")},
             tr("test a tenth"), &TrainRequest::folds, 1);
  add_field({"fold-field", tr("Folds from"), tr("A field that says which fold each recording is tested in.")},
            tr("a random draw"), &TrainRequest::fold_field);
  add_switch(
      {"balance", tr("Make up for unequal classes"), tr("Otherwise a model learns to favour the commonest class.")},
      &TrainRequest::balance);
  add_number({"train-per-class", tr("Undersample to"),
              tr("Recordings of each class to train on, as in the singing paper. Testing still uses all.")},
             own, &TrainRequest::train_per_class);
  add_switch(
      {"thorough", tr("Train tdnn twice as long"), tr("With stronger augmentation too. Expect a small gain at most.")},
      &TrainRequest::thorough);
  add_number(
      {"segment-frames", tr("Segment frames"), tr("The length of a network's chunks: the DARE paper's COL_SIZE.")}, own,
      &TrainRequest::segment_frames);
  add_number({"epochs", tr("Epochs"), tr("The most passes over the training audio.")}, own, &TrainRequest::epochs);
  add_choice(
      {"stopping", tr("Stop on"), tr("The DARE paper watched training accuracy, and held nobody out for validation.")},
      {tr("validation loss"), tr("training accuracy")}, &TrainRequest::stopping);
  add_number({"patience", tr("Patience"), tr("Epochs without a new best before the papers' networks stop.")}, own,
             &TrainRequest::patience);
  add_number({"batch-size", tr("Batch size"), tr("Chunks of audio in each training step.")}, own,
             &TrainRequest::batch_size);
  add_number({"learning-rate", tr("Learning rate"), tr("How far each training step moves the weights.")}, own,
             &TrainRequest::learning_rate, 0, 5);
  add_number({"seed", tr("Seed"), tr("The same seed gives the same result on this computer.")}, {},
             &TrainRequest::seed);
  add_text({"encoder-folder", tr("Model folder"),
            tr("A folder with a pretrained model's config.json and model.safetensors.")},
           tr("the hub's cache"), &TrainRequest::encoder_folder);
}

}  // namespace isogloss::ui
