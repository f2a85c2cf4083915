#include "ui/pages/evidence/evidence_bar.h"

#include <QAbstractItemView>

#include "core/jobs/evidence.h"
#include "ui/base/qt_text.h"
#include "ui/pages/evidence/layer_browser.h"
#include "ui/session/choosers.h"

namespace isogloss::ui {
namespace {

constexpr Ticks kWidestPicture = std::chrono::seconds(90);

QIcon class_swatch(std::size_t label) {
  QPixmap swatch(10, 10);
  swatch.fill(class_colour(label));
  return swatch;
}

}  // namespace

EvidenceBar::EvidenceBar(Session& session, Timeline& timeline, const KeyMenu& keys)
    : session_(&session),
      timeline_(&timeline),
      classes_(make_combo("evidence-class", tr("The class to explain"))),
      status_(new FittingLabel("evidence-status")),
      cancel_(make_button(tr("Cancel"), "evidence-cancel")),
      switch_(keys.add_switch(tr("Show why a run takes this recording for a class"), Qt::Key_Y,
                              [this] { follow_switch(); })),
      overlay_(keys.add_switch(tr("Colour the spectrogram by what spoke for the class"), Qt::SHIFT | Qt::Key_Y,
                               [this] {
                                 switch_->setChecked(true);
                                 follow_switch();
                                 refresh_picture();
                               })),
      telling_(keys.add(
          tr("Play the next most telling stretch"), {Qt::Key_G}, [this] { play_next_telling(); }, "play")),
      layers_(keys.add(tr("Browse a CNN's filters and feature maps…"), {Qt::SHIFT | Qt::Key_M},
                       [this] { (new LayerBrowser(*session_, timeline_))->show(); })),
      task_(session, this) {
  switch_->setIconText(tr("Why"));
  overlay_->setIconText(tr("Overlay"));
  telling_->setIconText(tr("Most telling"));
  layers_->setIconText(tr("Layers…"));
  QComboBox* runs = make_run_chooser(session, "evidence-run");
  classes_->setMinimumContentsLength(12);
  classes_->setToolTip(tr("The class to explain, and its probability for the whole recording"));
  for (QWidget* control : std::initializer_list<QWidget*>{runs, classes_, cancel_})
    control->setFocusPolicy(Qt::TabFocus);
  QToolButton* telling = make_tool_button(telling_);
  telling->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QToolButton* layers = make_tool_button(layers_);
  status_->setContentsMargins(6, 0, 0, 0);
  setLayout(row({runs, classes_, telling, make_tool_button(overlay_), layers, Growing{status_}, cancel_}, 4));

  connect(layers_, &QAction::enabledChanged, layers, &QWidget::setVisible);
  connect(classes_, &QComboBox::activated, this, &EvidenceBar::explain_class);
  connect(cancel_, &QPushButton::clicked, this, [this] { (layer_.evidence ? overlay_ : switch_)->trigger(); });
  connect(&task_, &ExplainTask::progressed, this, &EvidenceBar::show_state);
  connect(&task_, &ExplainTask::failed, this, &EvidenceBar::show_state);
  connect(&session, &Session::recording_selected, this, &EvidenceBar::refresh);
  connect(&session, &Session::run_selected, this, &EvidenceBar::refresh);
  connect(&session.document(), &Document::runs_changed, this, &EvidenceBar::refresh);
  connect(&session.document(), &Document::labels_changed, this, &EvidenceBar::refresh);
  connect(&timeline.editor(), &TierEditor::changed, this, &EvidenceBar::refresh);
  connect(&timeline.viewport(), &Viewport::changed, this, &EvidenceBar::refresh_picture);
  follow_switch();
}

void EvidenceBar::allow(bool is_allowed) {
  for (QAction* action : {switch_, overlay_}) action->setEnabled(is_allowed);
  switch_->setChecked(is_allowed && switch_->isChecked());
  follow_switch();
}

void EvidenceBar::follow_switch() {
  setVisible(switch_->isChecked());
  if (!switch_->isChecked()) overlay_->setChecked(false);
  refresh();
}

std::optional<EvidenceBar::Question> EvidenceBar::current_question() const {
  const Recording* recording = session_->recording();
  const Run* run = session_->run();
  if (!switch_->isChecked() || recording == nullptr || run == nullptr) return std::nullopt;
  const Passage passage = passage_of(*recording, timeline_->editor().tiers(), run->request).value_or(Passage{});
  return Question{run->id, recording->id, session_->corpus().speaker_of(*recording), passage.spans, passage.speech};
}

void EvidenceBar::refresh() {
  const std::optional<Question> question = current_question();
  if (question && question == question_) return;
  task_.cancel();
  layer_ = {};
  pictured_.reset();
  classes_->clear();
  // Other pages select recordings too, and must not set a model to work.
  question_ = isVisible() ? question : std::nullopt;
  if (!question_) return show_state(tr("Train a model first. This lane then shows when it hears each class."));
  task_.request([this, id = question_->recording](const Project& project, const Run& run, const Monitor& monitor) {
    return [this, evidence = explain(project, run, recording_subject(project, run, id), monitor)] {
      show_evidence(evidence);
    };
  });
}

void EvidenceBar::show_evidence(const Evidence& evidence) {
  const Run& run = *session_->run();
  layer_ = {.evidence = std::make_shared<const Evidence>(evidence),
            .caption = evidence.fold ? tr("Fold %1").arg(qt(run.folds[*evidence.fold].name)) : tr("All folds"),
            .classes = qt_list(run.classes)};
  for (std::size_t label = 0; label < run.classes.size(); ++label)
    classes_->addItem(class_swatch(label), percent_text(evidence.overall[label]) + " " + qt(run.classes[label]));
  classes_->view()->setMinimumWidth(classes_->view()->sizeHintForColumn(0) + 24);
  classes_->setCurrentIndex(to_row(best_class(evidence.overall)));
  explain_class(classes_->currentIndex());
}

void EvidenceBar::explain_class(int row) {
  layer_.label = to_index(row);
  layer_.telling = layer_.evidence->telling({layer_.label}, 3);
  layer_.picture.reset();
  pictured_.reset();
  refresh_picture();
}

std::optional<TimeSpan> EvidenceBar::span_to_picture() const {
  const Ticks duration = session_->deck().duration();
  if (duration <= kWidestPicture) return TimeSpan{{}, duration};
  const TimeSpan view = timeline_->viewport().span();
  if (pictured_ && pictured_->start <= view.start && view.end <= pictured_->end) return pictured_;
  if (view.length() > kWidestPicture) return std::nullopt;
  // In whole steps, so that the cache knows it again.
  using Steps = std::chrono::duration<std::int64_t, std::ratio<30>>;
  return TimeSpan{std::chrono::floor<Steps>(view.start), std::chrono::ceil<Steps>(view.end)};
}

void EvidenceBar::refresh_picture() {
  if (!layer_.evidence) return;
  const std::optional<TimeSpan> span = overlay_->isChecked() ? span_to_picture() : std::nullopt;
  if (span && span == pictured_) return;
  pictured_ = span;
  if (!span) {
    task_.cancel();
    layer_.picture.reset();
    return show_state(overlay_->isChecked() ? tr("Zoom in to 90 s or less to see the overlay.") : QString());
  }
  task_.request([this, id = question_->recording, label = layer_.label, span = *span](
                    const Project& project, const Run& run, const Monitor& monitor) {
    return [this, picture = std::make_shared<const EvidencePicture>(
                      picture_evidence(project, run, recording_subject(project, run, id), label, span, monitor))] {
      layer_.picture = picture;
      show_state();
    };
  });
}

void EvidenceBar::show_state(const QString& news) {
  const Run* run = session_->run();
  const bool is_known = layer_.evidence != nullptr;
  QStringList parts;
  if (is_known && !news.isEmpty()) parts << news;
  if (is_known && news.isEmpty()) {
    if (!run->evaluation.better_than_chance()) parts << tr("No better than chance");
    parts << (layer_.evidence->fold ? tr("%1 never heard this speaker").arg(layer_.caption)
                                    : tr("New to this run: the mean of its folds"));
  }
  status_->set_parts(parts);
  cancel_->setVisible(task_.is_busy());
  classes_->setVisible(is_known);
  telling_->setEnabled(is_known);
  layers_->setEnabled(is_known && has_feature_maps(find_model(run->request.model)));
  layer_.message = news;
  timeline_->set_evidence(switch_->isChecked() ? std::optional(layer_) : std::nullopt);
}

void EvidenceBar::play_next_telling() {
  Deck& deck = session_->deck();
  const std::vector<TimeSpan>& telling = layer_.telling;
  const auto current = std::ranges::find(telling, deck.selection());
  const TimeSpan span = telling.end() - current > 1 ? *std::next(current) : telling.front();
  deck.select(span);
  timeline_->viewport().reveal(span);
  deck.play();
}

}  // namespace isogloss::ui
