#include "ui/pages/train/train_page.h"

#include <QMenu>
#include <QProgressBar>
#include <QScrollBar>
#include <set>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/jobs/feature_loader.h"
#include "core/jobs/train.h"
#include "core/models/presets.h"
#include "core/project/run_store.h"
#include "core/project/voice_ranges.h"
#include "ui/base/qt_text.h"
#include "ui/pages/sweeps/sweep_dialog.h"
#include "ui/session/choosers.h"
#include "ui/session/download_question.h"
#include "ui/session/speaker_question.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr int kProgressSteps = 1000;

QString describe_plan(const TrainingPlan& plan) {
  std::set<std::size_t> speakers;
  for (const Case& item : plan.cohort.cases) speakers.insert(item.speaker);
  const QString size = TrainPage::tr("%1 by %2, in %3.")
                           .arg(qt(count_of(plan.cohort.cases.size(), "recording")),
                                qt(count_of(speakers.size(), "speaker")), qt(count_of(plan.folds.size(), "fold")));
  return (QStringList(size) + qt_list(plan.notes)).join(' ');
}

/// Reads the project for itself, so that it can run in the background.
template <class Use>
auto with_planner(const Path& path, const Use& use) {
  const Project project = Project::open(path);
  const Corpus corpus = load_corpus(project);
  const std::vector<Tier> tiers = load_tiers(project);
  const float threshold = load_speech_threshold(project);
  return use([&](const TrainRequest& request) { return plan_training(corpus, tiers, request, threshold); });
}

}  // namespace

TrainPage::TrainPage(Session& session)
    : session_(&session),
      classes_(new ClassPicker(session)),
      models_(new ModelPicker),
      settings_(new SettingsForm(session)),
      plan_(make_paragraph({}, "muted")),
      train_(make_button(tr("Train"), "train", {}, true)),
      sweep_(make_button(tr("Sweep…"), "sweep")),
      stop_(make_button(tr("Stop"), "stop-training", "stop")),
      status_(make_label({}, "muted")),
      progress_(new QProgressBar),
      curves_(new CurvesPanel) {
  plan_->setObjectName("plan");
  train_->setMinimumHeight(32);
  sweep_->setMinimumHeight(32);
  sweep_->setToolTip(tr("Try several settings in turn, or save the request for another computer."));
  QFrame* choices = make_card(column({Growing{make_choices()}, row({Growing{train_}, sweep_})}));
  set_width(choices, 344);
  set_page_layout(
      this, column({make_progress(), Growing{row({choices, Growing{column({plan_, Growing{curves_}})}}, 12)}}, 10));
  setFocusProxy(train_);

  const auto last_model =
      std::ranges::find(all_models(), session.run() != nullptr ? session.run()->request.model : "", &ModelSpec::name);
  if (last_model != all_models().end()) models_->choose(*last_model);

  make_action(this, tr("Train"), {Qt::CTRL | Qt::Key_Return}, [this] { train_->click(); });
  connect(train_, &QPushButton::clicked, this,
          [this] { confirm_speakers(*session_, this, [this] { confirm_and_train(); }); });
  connect(sweep_, &QPushButton::clicked, this,
          [this] { confirm_speakers(*session_, this, [this] { ask_for_sweep(*session_, this, request()); }); });
  connect(stop_, &QPushButton::clicked, &session.learner(), &JobRunner::stop);
  connect(classes_, &ClassPicker::changed, this, &TrainPage::check_plan);
  connect(models_, &ModelPicker::changed, this, &TrainPage::check_plan);
  connect(settings_, &SettingsForm::changed, this, &TrainPage::read_corpus);
  connect(&session, &Session::field_selected, this, &TrainPage::read_corpus);
  connect(&session, &Session::run_selected, this, &TrainPage::show_stored_curves);
  connect(&session.document(), &Document::labels_changed, this, &TrainPage::read_corpus);
  connect(&session.learner(), &JobRunner::running_changed, this, [this](bool is_running) {
    if (!is_running && std::exchange(is_training_, false)) status_->setText(tr("Stopped. Nothing was stored."));
    update_buttons();
  });
  connect(&planning_, &LatestTask::failed, this, [this](const QString& advice) {
    is_plan_sound_ = false;
    plan_->setText(advice);
    models_->show_estimates({});
    update_buttons();
  });
  show_stored_curves();
  update_buttons();
}

QWidget* TrainPage::make_choices() {
  auto* more = new QToolButton;
  more->setObjectName("more-settings");
  more->setText(tr("More settings"));
  more->setProperty("role", "quiet");
  more->setCheckable(true);
  settings_->hide();

  QBoxLayout* content = column({make_label(tr("Learn to tell"), "heading"),
                                row({Growing{make_field_chooser(*session_, "train-field")}, classes_}, 6), models_,
                                row({more, Stretch{}, make_preset_button()}), settings_, Stretch{}},
                               6);
  content->setContentsMargins(0, 0, 2, 0);
  QScrollArea* area = make_scrollable(make_panel(content));
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(more, &QToolButton::toggled, this, [this, more, area](bool is_open) {
    settings_->setVisible(is_open);
    more->setText(is_open ? tr("Fewer settings") : tr("More settings"));
    // Once they are laid out.
    QTimer::singleShot(0, area, [area, more] { area->verticalScrollBar()->setValue(more->y()); });
  });
  return area;
}

QWidget* TrainPage::make_preset_button() {
  auto* menu = new QMenu(this);
  const auto add = [this, menu](const QString& title, const TrainRequest& preset) {
    menu->addAction(title, this, [this, title, preset] {
      settings_->show_request(preset);
      models_->choose(find_model(preset.model));
      emit session_->announced(tr("Settings: %1.").arg(title));
    });
  };
  add(tr("The defaults"), {});
  for (const Preset& preset : all_presets())
    add(tr("%1, as published").arg(qt(translated(preset.title))), preset.request);
  auto* button = new QToolButton;
  button->setObjectName("presets");
  button->setText(tr("Presets"));
  button->setProperty("role", "quiet");
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

QLayout* TrainPage::make_progress() {
  status_->setObjectName("training-status");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  progress_->setRange(0, kProgressSteps);
  progress_->setTextVisible(false);
  progress_->setFixedWidth(280);
  connect(&session_->learner(), &JobRunner::progressed, this,
          [this](const QString& stage, double fraction, const QString& remaining) {
            if (!is_training_) return;
            QStringList parts{stage};
            if (!curves_->points().empty())
              parts << tr("fold %1 of %2").arg(curves_->points().back().fold + 1).arg(fold_count_);
            if (!remaining.isEmpty()) parts << remaining;
            status_->setText(parts.join(", "));
            progress_->setValue(static_cast<int>(fraction * kProgressSteps));
          });
  QLabel* title = make_label(tr("Train"), "title");
  title->setMinimumHeight(30);
  return row({title, Growing{status_}, progress_, stop_}, 12);
}

void TrainPage::hear_only(const std::string& tier, const std::string& text) {
  TrainRequest narrowed = request();
  std::tie(narrowed.tier, narrowed.texts, narrowed.label_is_tier) = std::tuple(tier, std::vector{text}, false);
  settings_->show_request(narrowed);
  findChild<QToolButton*>("more-settings")->setChecked(true);
  emit session_->page_wanted(Page::Train);
}

TrainRequest TrainPage::request() const {
  TrainRequest made{.label = session_->field() != nullptr ? session_->field()->name : "",
                    .model = std::string(models_->chosen().name),
                    .classes = classes_->chosen()};
  settings_->apply_to(made);
  return made;
}

void TrainPage::showEvent(QShowEvent* /*event*/) { read_corpus(); }

void TrainPage::read_corpus() {
  if (!isVisible()) return;
  classes_->refresh(request());
  check_plan();
}

void TrainPage::check_plan() {
  const Path path = session_->document().project().path();
  planning_.cancel();
  estimating_.cancel();
  if (request().label.empty())
    return emit planning_.failed(tr("There is nothing to learn yet. Label some recordings on the Corpus page."));
  planning_.request([this, path, asked = request()](const std::stop_token&) {
    return [this, text = with_planner(path, [&](const auto& plan) { return describe_plan(plan(asked)); })] {
      is_plan_sound_ = true;
      plan_->setText(text);
      update_buttons();
    };
  });
  estimating_.request([this, path, asked = request()](const std::stop_token&) {
    const auto estimate_all = [&](const auto& plan) {
      std::vector<Estimate> estimates;
      for (const ModelSpec& model : all_models()) {
        TrainRequest other = asked;
        other.model = model.name;
        if (other.model != asked.model) other.encoder_folder.clear();
        const TrainingPlan planned = plan(other);
        estimates.push_back(estimate_training(planned, other, machine_gflops()));
      }
      return estimates;
    };
    return [this, estimates = with_planner(path, estimate_all)] { models_->show_estimates(estimates); };
  });
}

void TrainPage::update_buttons() {
  const bool had_focus = train_->hasFocus();
  train_->setEnabled(is_plan_sound_ && !session_->learner().is_running());
  sweep_->setEnabled(is_plan_sound_);
  set_role(plan_, is_plan_sound_ ? "muted" : "warning");
  stop_->setVisible(is_training_);
  progress_->setVisible(is_training_);
  // Qt hands the focus on to the next button, which a second press would then set off.
  if (had_focus && sweep_->hasFocus()) sweep_->clearFocus();
}

void TrainPage::confirm_and_train() {
  session_->document().attempt([this] {
    const ModelSpec& model = models_->chosen();
    if (!model.is_pretrained() || find_encoder_folder(model, request())) return start_training(request());
    ask_to_download(this, model, [this](const QString& folder) {
      settings_->set_encoder_folder(folder.toStdString());
      session_->document().attempt([this] { start_training(request()); });
    });
  });
}

void TrainPage::start_training(const TrainRequest& request) {
  const TrainingPlan plan = plan_training(session_->corpus(), session_->document().annotations().tiers(), request);
  fold_count_ = plan.folds.size();
  curves_->show_curves(qt_list(plan.cohort.classes), {});
  is_training_ = true;
  const Path path = session_->document().project().path();
  session_->learner().start(tr("Training failed."), [this, path, request](const Monitor& monitor) {
    Project project = Project::open(path);
    const Run run = train(project, request, monitor, [this](const CurvePoint& point) {
      QMetaObject::invokeMethod(curves_, [this, point] { curves_->add(point); }, Qt::QueuedConnection);
    });
    return [this, id = run.id](const QStringList&) {
      session_->document().reload_runs();
      session_->select_run(id);
      show_stored_curves();
      emit session_->announced(tr("Run %1 has finished.").arg(number(id)));
      // Someone who has gone on labelling should not be pulled away.
      if (isVisible()) emit session_->page_wanted(Page::Results);
    };
  });
}

void TrainPage::show_stored_curves() {
  const Run* run = session_->run();
  if (is_training_) return;
  if (run == nullptr) return status_->setText(tr("The curves appear here as the model learns."));
  session_->document().attempt(
      [&] { curves_->show_curves(qt_list(run->classes), load_curves(session_->document().project(), run->id)); });
  status_->setText(
      tr("Curves of run %1 (%2), which took %3.")
          .arg(QString::number(number(run->id)), qt(run->request.model), qt(describe_duration(run->total_seconds))));
}

}  // namespace isogloss::ui
