#include "ui/pages/listen/listen_page.h"

#include "ui/base/qt_text.h"
#include "ui/pages/evidence/evidence_bar.h"
#include "ui/pages/listen/editing_keys.h"
#include "ui/pages/listen/file_keys.h"
#include "ui/pages/listen/readout.h"
#include "ui/pages/listen/take_recorder.h"
#include "ui/pages/listen/threshold_slider.h"
#include "ui/pages/listen/transport_bar.h"
#include "ui/pages/listen/view_bar.h"
#include "ui/session/choosers.h"
#include "ui/timeline/overview.h"

namespace isogloss::ui {
namespace {

QToolButton* make_menu_button(QMenu* menu, const QString& icon_name, const QString& text) {
  QToolButton* button = make_tool_button(new QAction(icon(icon_name), text, menu));
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

}  // namespace

ListenPage::ListenPage(Session& session)
    : session_(&session),
      playlist_(new PlaylistPanel(session)),
      timeline_(new Timeline(session)),
      search_(new SearchPanel(session, *timeline_)),
      name_(make_label({}, "title")),
      details_(new FittingLabel("listen-details")),
      field_(make_field_chooser(session, "listen-field")),
      label_(make_value_chooser(session, "listen-label", [this](const QString& value) { label_recording(value); })),
      content_(new QStackedWidget) {
  auto* menu = new QMenu(this);
  const auto keys = [&](const QString& title) { return KeyMenu(menu, title, timeline_); };
  auto* transport = new TransportBar(session, *timeline_, keys(tr("Play")));
  const KeyMenu viewing = keys(tr("View"));
  auto* view = new ViewBar(session, *timeline_, viewing);
  QLayout* threshold = make_threshold_slider(session.document(), timeline_->voice(), viewing);
  auto* evidence = new EvidenceBar(session, *timeline_, keys(tr("Evidence")));
  const KeyMenu selecting = keys(tr("Select"));
  add_selection_keys(selecting, session.deck(), *timeline_);
  selecting.separate();
  selecting.add(tr("Find in the other recordings"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, [&session] {
    if (session.recording() == nullptr || session.deck().selection().empty()) {
      emit session.announced(tr("Select the word to look for first."));
    } else {
      emit session.word_wanted(session.recording()->id, session.deck().selection());
    }
  });
  const KeyMenu labelling = keys(tr("Label"));
  label_bar_ = new LabelBar(session, timeline_->editor(), labelling);
  add_annotation_keys(labelling, session.deck(), *timeline_);
  add_tier_keys(keys(tr("Tiers")), session.document().annotations(), *timeline_);
  const KeyMenu recordings = keys(tr("Recordings"));
  QAction* find = add_recording_keys(recordings);
  auto* recorder = new TakeRecorder(session, recordings);
  recordings.separate();
  rapid_ = new RapidBar(session, *timeline_, recordings, [this] { return playlist_->recordings(); });
  const KeyMenu files = keys(tr("Import and export"));
  add_file_keys(files, session, *timeline_);
  timeline_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(timeline_, &QWidget::customContextMenuRequested, menu,
          [this, menu](QPoint place) { menu->popup(timeline_->mapToGlobal(place)); });

  name_->setObjectName("listen-name");
  name_->setMaximumWidth(300);
  name_->setMinimumWidth(40);
  label_->lineEdit()->setPlaceholderText(tr("No label"));
  label_->setMinimumContentsLength(12);
  QToolButton* rapid = make_tool_button(rapid_->switch_action());
  rapid->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QBoxLayout* tools = row({field_, label_, rapid, make_tool_button(find), recorder,
                           make_menu_button(files.menu(), "export", files.menu()->title()),
                           make_menu_button(menu, "more", tr("All actions, with their keys"))},
                          4);
  QToolButton* why = make_tool_button(evidence->switch_action());
  why->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  QFrame* card = make_card(
      column({row({transport, Growing{view}, why}, 4), evidence, new Overview(session.deck(), timeline_->viewport()),
              Growing{timeline_}, row({Growing{new Readout(session.deck(), *timeline_)}, threshold}, 14), label_bar_},
             6),
      10);
  QPushButton* first_take = make_button(tr("Record"), "first-take", "microphone");
  connect(first_take, &QPushButton::clicked, this, [this, recorder] {
    content_->setCurrentIndex(1);
    recorder->click();
  });
  content_->addWidget(make_empty_state(
      tr("Nothing to hear yet"), tr("Add recordings on the Corpus page, drop them here, or record one."), first_take));
  content_->addWidget(make_panel(
      row({playlist_, search_, Growing{column({row({name_, Growing{details_}, tools}, 10), rapid_, Growing{card}}, 8)}},
          12)));
  set_page_layout(this, column({content_}));
  setFocusProxy(timeline_);
  search_->hide();

  connect(label_bar_, &LabelBar::finished, timeline_, qOverload<>(&QWidget::setFocus));
  connect(timeline_, &Timeline::typing_wanted, label_bar_, &LabelBar::start_typing);
  connect(search_, &SearchPanel::closed, this, [this] { show_search(false); });
  connect(rapid_, &RapidBar::mode_changed, this, [this] { show_search(false); });
  connect(rapid_, &RapidBar::mode_changed, this, &ListenPage::show_recording);
  connect(rapid_, &RapidBar::mode_changed, this, [this] { label_bar_->offer_terms(!rapid_->is_on()); });
  connect(rapid_, &RapidBar::mode_changed, this, [this, evidence] { evidence->allow(!rapid_->hides_metadata()); });
  connect(&session, &Session::recording_selected, this, &ListenPage::show_recording);
  connect(&session, &Session::field_selected, this, &ListenPage::show_recording);
  connect(&session.document(), &Document::labels_changed, this, &ListenPage::show_recording);
}

QAction* ListenPage::add_recording_keys(const KeyMenu& keys) {
  keys.add(tr("Previous recording"), {Qt::Key_Up}, [this] { playlist_->step(-1); });
  keys.add(tr("Next recording"), {Qt::Key_Down}, [this] { playlist_->step(1); });
  keys.add(tr("Type the recording's label"), {Qt::Key_L}, [this] {
    label_->setFocus();
    label_->lineEdit()->selectAll();
  });
  for (int index = 0; index < kTermKeys; ++index) {
    make_action(timeline_, tr("Give a term of the vocabulary, or in rapid mode a class"),
                {QKeySequence(Qt::Key_0 + (index + 1) % kTermKeys)},
                [this, index] {
                  rapid_->is_on() ? rapid_->choose_term(to_index(index)) : label_bar_->choose_term(to_index(index));
                })
        ->setAutoRepeat(false);
  }
  QAction* find =
      keys.add(tr("Find and replace in all recordings"), {QKeySequence::Find}, [this] { show_search(true); }, "search");
  addAction(find);
  return find;
}

void ListenPage::label_recording(const QString& value) {
  timeline_->setFocus();
  if (rapid_->is_on()) return rapid_->label(value);
  if (session_->recording() != nullptr && session_->field() != nullptr)
    session_->document().set_label(std::array{session_->recording()->id}, session_->field()->id, value);
}

void ListenPage::show_search(bool is_shown) {
  playlist_->hide();  // Both at once would widen the window.
  search_->setVisible(is_shown);
  playlist_->setVisible(!is_shown && !rapid_->hides_metadata());
  is_shown ? search_->start_typing() : timeline_->setFocus();
}

QStringList ListenPage::describe(const Recording& recording) const {
  const Corpus& corpus = session_->corpus();
  QStringList details;
  if (recording.synthetic) details << tr("synthetic voice");
  if (recording.has_audio()) details << clock_text(to_seconds(recording.audio.duration), 1);
  if (rapid_->hides_metadata()) return details;
  if (recording.has_audio()) details << tr("%1 kHz").arg(recording.audio.sample_rate / 1000.0);
  for (const auto& [id, name] : corpus.fields) {
    if (!recording.value(id).empty() && id != session_->field()->id)
      details << qt(name) + ": " + qt(recording.value(id));
  }
  return details;
}

void ListenPage::show_recording() {
  if (!isVisible()) return;
  content_->setCurrentIndex(session_->corpus().recordings.empty() ? 0 : 1);
  const Recording* recording = session_->recording();
  const Field* field = session_->field();
  for (QComboBox* combo : {field_, label_}) combo->setVisible(field != nullptr);
  label_->setEnabled(recording != nullptr);
  name_->setText(recording == nullptr ? QString() : rapid_->hides_metadata() ? tr("Hidden") : qt(recording->name));
  details_->set_parts(recording != nullptr ? describe(*recording) : QStringList());
  if (recording != nullptr && field != nullptr) label_->setEditText(qt(recording->value(field->id)));
}

}  // namespace isogloss::ui
