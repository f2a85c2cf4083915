#include "ui/pages/dialectometry/dialectometry_panel.h"

#include <QLineEdit>
#include <QStackedWidget>

#include "core/base/text.h"
#include "core/hub/hub.h"
#include "ui/base/qt_text.h"
#include "ui/pages/dialectometry/dendrogram.h"
#include "ui/pages/dialectometry/speaker_scatter.h"
#include "ui/session/choosers.h"
#include "ui/session/download_question.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

DialectometryPanel::DialectometryPanel(Session& session)
    : session_(&session),
      model_(make_combo("distance-model", tr("Model that listens"))),
      region_text_(new QLineEdit),
      summary_(make_label({}, "muted")),
      warnings_(make_paragraph({}, "warning")),
      views_(new QStackedWidget),
      colour_field_(make_combo("scatter-field", tr("Field to colour by"))),
      scatter_(new SpeakerScatter),
      listen_(make_button({}, "listen-to-selection", "listen")),
      tree_field_(make_combo("tree-field", tr("Field to group by"))),
      tree_(new Dendrogram),
      tree_note_(make_paragraph({}, "muted")) {
  for (const std::string& name : frame_models()) {
    const QString remark = name == kMfccFrames ? tr(" (rough; no download)") : QString();
    model_->addItem(qt(name) + (model_->count() == 0 ? tr(" (best)") : remark), qt(name));
  }
  model_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  region_text_->setObjectName("distance-regions");
  region_text_->setAccessibleName(tr("Text of the regions to compare"));
  region_text_->setPlaceholderText(tr("whole recordings"));
  region_text_->setToolTip(tr("To compare only one passage, type the text that its regions have on Listen."));
  region_text_->setMaximumWidth(170);
  summary_->setObjectName("distance-summary");
  summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  warnings_->hide();
  QPushButton* measure_button = make_button(tr("Measure"), "measure-distances", {}, true);
  views_->addWidget(make_empty_state(
      tr("Who sounds like whom?"),
      tr("If your speakers read the same text, Measure compares their pronunciations, with no need for labels. The "
         "model listens to each recording once, and that is kept for next time.")));
  views_->addWidget(make_plots());
  setLayout(column(
      {row({make_label(tr("Compare")), region_text_, make_label(tr("by")), model_, measure_button, Growing{summary_}}),
       warnings_, Growing{views_}},
      10));

  connect(measure_button, &QPushButton::clicked, this, &DialectometryPanel::measure);
  connect(&session.learner(), &JobRunner::running_changed, measure_button, &QWidget::setDisabled);
  connect(&session.document(), &Document::labels_changed, this, &DialectometryPanel::refresh);
  connect(&session.document(), &Document::corpus_replaced, this, [this] { select({}); });
  connect(&session, &Session::recording_selected, this, [this] {
    scatter_->show_current(session_->recording() != nullptr ? std::optional(session_->recording()->id) : std::nullopt);
  });
}

QWidget* DialectometryPanel::make_plots() {
  listen_->hide();
  QLabel* hint = make_label(tr("Click a dot to hear it. Draw around dots to select them."), "muted");
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  hint->setMinimumHeight(listen_->sizeHint().height());
  for (QComboBox* combo : {colour_field_, tree_field_}) combo->setMinimumContentsLength(14);
  connect(colour_field_, &QComboBox::activated, this, &DialectometryPanel::show_scatter);
  connect(tree_field_, &QComboBox::activated, this, &DialectometryPanel::show_tree);
  connect(listen_, &QPushButton::clicked, this, &DialectometryPanel::listen_to_selection);
  connect(scatter_, &SpeakerScatter::lassoed, this, &DialectometryPanel::select);
  connect(scatter_, &SpeakerScatter::clicked, this, [this](const SpeakerScatter::Dot& dot) {
    session_->select_recording(dot.recording);
    session_->deck().select({});
    session_->deck().play();
  });
  connect(tree_, &Dendrogram::branch_clicked, this, [this](const std::vector<std::size_t>& members) {
    std::vector<RecordingId> recordings(members.size());
    std::ranges::transform(members, recordings.begin(),
                           [&](std::size_t member) { return result_->recordings[member]; });
    std::ranges::sort(recordings);
    select(std::move(recordings));
  });
  const auto heading = [](const QString& title, QComboBox* field, ThemedPlot* plot) {
    return row({make_label(title, "heading"), field, Stretch{}, plot->make_export_button()});
  };
  return make_panel(row({Growing{make_card(column({heading(tr("Speakers by"), colour_field_, scatter_),
                                                   Growing{scatter_}, row({Growing{hint}, listen_})}),
                                           10),
                                 3},
                         Growing{make_card(column({heading(tr("Tree of"), tree_field_, tree_),
                                                   Growing{make_scrollable(tree_)}, tree_note_}),
                                           10),
                                 2}},
                        10));
}

void DialectometryPanel::measure() {
  DistanceRequest request{.frames = {.model = model_->currentData().toString().toStdString()}};
  if (const std::string text = tidy_text(region_text_->text().toStdString()); !text.empty()) request.texts = {text};
  if (request.frames.model == kMfccFrames) return start(request);
  const ModelSpec& model = find_model(request.frames.model);
  session_->document().attempt([&] {
    if (find_in_hub_cache(std::string(model.pretrained.repository))) return start(request);
    ask_to_download(this, model, [this, request](const QString& folder) {
      DistanceRequest answered = request;
      answered.frames.encoder_folder = to_path(folder);
      start(answered);
    });
  });
}

void DialectometryPanel::start(const DistanceRequest& request) {
  setFocus();  // Or it would pass from the disabled button to the text field, which takes Space for itself.
  session_->learner().start(
      tr("Pronunciations could not be compared."),
      [this, request, path = session_->document().project().path()](const Monitor& monitor) {
        return [this, scaled = scale_recordings(Project::open(path), request, monitor)](const QStringList& warnings) {
          result_ = scaled;
          warnings_->setText(warnings.join('\n'));
          warnings_->setVisible(!warnings.empty());
          views_->setCurrentIndex(1);
          select({});
          refresh();
          emit measured();
        };
      });
}

void DialectometryPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void DialectometryPanel::refresh() {
  if (!result_ || !isVisible()) return;
  const Corpus& corpus = session_->corpus();
  const auto usual = session_->field() != nullptr ? std::optional(session_->field()->id) : std::nullopt;
  for (QComboBox* combo : {colour_field_, tree_field_})
    fill_with_fields(combo, corpus, current_field(combo) ? current_field(combo) : usual);
  show_scatter();
  show_tree();
}

void DialectometryPanel::show_scatter() {
  const Corpus& corpus = session_->corpus();
  QStringList names;
  std::vector<std::optional<qsizetype>> group_of(result_->recordings.size());
  if (const auto field = current_field(colour_field_)) {
    for (const RecordingGroup& group : group_by_field(*result_, corpus, *field)) {
      for (const std::size_t member : group.members) group_of[member] = names.size();
      names << qt(group.name);
    }
  }
  std::vector<SpeakerScatter::Dot> dots;
  for (std::size_t index = 0; index < group_of.size(); ++index) {
    const auto place = result_->coordinates.row(index);
    if (const Recording* recording = corpus.find(result_->recordings[index]))
      dots.push_back({recording->id, qt(recording->name), {place[0], place[1]}, group_of[index]});
  }
  summary_->setText(
      tr("%1 of %2, measured by %3")
          .arg(QString::number(dots.size()), qt(count_of(corpus.recordings.size(), "recording")), qt(result_->method)));
  scatter_->show_dots(std::move(dots), names, {result_->shares[0], result_->shares[1]});
}

void DialectometryPanel::show_tree() {
  constexpr std::size_t kMostLeaves = 150;
  const auto field = current_field(tree_field_);
  auto groups = field ? group_by_field(*result_, session_->corpus(), *field) : std::vector<RecordingGroup>();
  QString note = groups.size() < 2
                     ? tr("A tree takes a field with two or more values, such as a class or a place.")
                     : tr("Speakers are counted in brackets. Small groups look further off than they are.");
  if (groups.size() > kMostLeaves) {
    note += tr(" These are the %1 largest of %2.").arg(kMostLeaves).arg(groups.size());
    groups.resize(kMostLeaves);
  }
  tree_note_->setText(note);
  tree_->show_tree(groups, cluster_groups(*result_, session_->corpus(), groups));
}

void DialectometryPanel::select(std::vector<RecordingId> recordings) {
  if (recordings == selection_) return;
  selection_ = std::move(recordings);
  scatter_->show_selection(selection_);
  listen_->setText(tr("Listen to the %1 selected").arg(selection_.size()));
  listen_->setVisible(!selection_.empty());
  emit recordings_selected(selection_);
}

void DialectometryPanel::listen_to_selection() {
  session_->select_recording(selection_.front());
  session_->set_playlist({.title = tr("Selected by pronunciation"), .recordings = selection_, .origin = Page::Map});
  emit session_->page_wanted(Page::Listen);
}

}  // namespace isogloss::ui
