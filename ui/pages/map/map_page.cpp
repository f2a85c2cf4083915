#include "ui/pages/map/map_page.h"

#include <QCheckBox>
#include <QEvent>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "core/base/text.h"
#include "core/jobs/staleness.h"
#include "ui/base/qt_text.h"
#include "ui/map/scaling_colours.h"
#include "ui/pages/dialectometry/dialectometry_panel.h"
#include "ui/pages/map/confusion_distance_plot.h"
#include "ui/pages/map/label_sets.h"
#include "ui/pages/map/map_menu.h"
#include "ui/pages/map/map_results_panel.h"
#include "ui/pages/map/places_panel.h"
#include "ui/pages/map/regions_panel.h"
#include "ui/session/choosers.h"
#include "ui/session/project_files.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

enum MapSideTab : std::uint8_t { RegionsTab, ResultsTab, PlacesTab };

QTabBar* make_map_tabs(const char* name, const QStringList& titles) {
  auto* tabs = new QTabBar;
  tabs->setObjectName(name);
  tabs->setDrawBase(false);
  tabs->setUsesScrollButtons(false);
  for (const QString& title : titles) tabs->addTab(title);
  return tabs;
}

}  // namespace

MapPage::MapPage(Session& session)
    : session_(&session),
      geography_(session.document()),
      view_(new MapView),
      regions_(new RegionsPanel(session, geography_)),
      results_(new MapResultsPanel(session, geography_)),
      places_(new PlacesPanel(session, geography_)),
      dialectometry_(new DialectometryPanel(session)),
      side_tabs_(make_map_tabs("map-side-tabs", {tr("Regions"), tr("Results"), tr("Places")})),
      content_(new QStackedWidget),
      advice_(make_paragraph({}, "muted")),
      selection_title_(make_label({}, "heading")),
      by_sound_(new QCheckBox(tr("By pronunciation"))) {
  auto* sides = new QSplitter;
  sides->setChildrenCollapsible(false);
  sides->setHandleWidth(10);
  sides->setStyleSheet("QSplitter::handle { image: none; }");
  sides->addWidget(make_card(column({make_tool_bar(), Growing{view_}, make_selection_bar()}, 6), 6));
  sides->addWidget(make_side_card());
  sides->setStretchFactor(0, 1);
  const Path project = session.document().project().path();
  if (!sides->restoreState(recall_view(project, "map-sides").toByteArray())) sides->setSizes({800, 375});
  connect(sides, &QSplitter::splitterMoved, this, [=] { remember_view(project, "map-sides", sides->saveState()); });
  QPushButton* choose = make_button(tr("Choose the fields…"), "choose-place-fields", {}, true);
  connect(choose, &QPushButton::clicked, this, [this] { choose_place_fields(this, *session_); });
  content_->addWidget(sides);
  content_->addWidget(make_empty_state(
      tr("Nobody is on the map yet"),
      tr("Say which field holds where the speakers are from, such as “Jasper, AL”, or which hold their coordinates."),
      choose));
  auto* views = new QStackedWidget;
  views->addWidget(content_);
  views->addWidget(dialectometry_);
  set_page_layout(this, column({make_heading(views), Growing{views}}, 10));
  setFocusProxy(view_);
  view_->describe = [this](QPointF position) { return describe(position); };
  results_->set_region_field(regions_->field());
  follow_changes();
}

// The panels and the view use the page's members, so they go first.
MapPage::~MapPage() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

QLayout* MapPage::make_heading(QStackedWidget* views) {
  QTabBar* tabs = make_map_tabs("map-tabs", {tr("Places and regions"), tr("Dialect distances")});
  by_sound_->setObjectName("by-pronunciation");
  by_sound_->setToolTip(tr("Gives like colours to speakers who sound alike. Measure the dialect distances first."));
  by_sound_->setFocusPolicy(Qt::TabFocus);
  by_sound_->setEnabled(false);
  QComboBox* field = make_field_chooser(*session_, "map-field");
  field->setMinimumContentsLength(15);
  QPushButton* save = make_button(tr("Export the map…"), "export-map", "export");
  QWidget* controls = make_panel(row({make_label(tr("Colour by"), "muted"), field, by_sound_, save}));
  connect(save, &QPushButton::clicked, this, &MapPage::export_figure);
  connect(by_sound_, &QCheckBox::toggled, this, &MapPage::redraw_soon);
  connect(field, &QComboBox::activated, this, [this] {
    by_sound_->setChecked(false);
    if (side_tabs_->currentIndex() == ResultsTab) side_tabs_->setCurrentIndex(RegionsTab);
  });
  connect(tabs, &QTabBar::currentChanged, this, [views, controls](int index) {
    views->setCurrentIndex(index);
    controls->setVisible(index == 0);
  });
  connect(session_, &Session::results_wanted_on_map, tabs, [tabs] { tabs->setCurrentIndex(0); });
  return row({make_label(tr("Map"), "title"), tabs, Stretch{}, controls}, 16);
}

QLayout* MapPage::make_tool_bar() {
  QBoxLayout* bar = row({}, 4);
  const RegionsSource regions = [this]() -> const std::vector<MapRegion>& { return regions_->regions(); };
  add_tool(bar, "pointer", tr("Hear speakers"), Qt::Key_V,
           tr("Click a speaker to hear them. Drag to pan, scroll to zoom."),
           make_click_tool([this](QPointF position) { click(position); }))
      ->trigger();
  add_tool(bar, "lasso", tr("Select speakers"), Qt::Key_L, tr("Drag a loop around speakers to label or hear them."),
           make_lasso_tool(*view_, [this](const std::vector<std::size_t>& speakers) {
             std::vector<RecordingId> recordings;
             for (const std::size_t speaker : speakers)
               std::ranges::copy(shown_->speakers[speaker].recordings, std::back_inserter(recordings));
             select(std::move(recordings));
           }));
  QAction* draw = add_tool(bar, "polygon", tr("Draw a region"), Qt::Key_D,
                           tr("Click each corner, and double-click the last. Esc gives up."),
                           make_drawing_tool(*view_, regions, [this](const Ring& ring) { regions_->add_drawn(ring); }));
  add_tool(
      bar, "border", tr("Move borders"), Qt::Key_B, tr("Drag a corner or an edge. Right-click a corner to remove it."),
      make_border_tool(*view_, regions, [this](const auto& change) { regions_->edit(tr("moving a border"), change); }));
  QAction* pin = add_tool(bar, "pin", tr("Correct places"), Qt::Key_P,
                          tr("Drag a speaker to move their place, or click to pin the place chosen."),
                          make_pin_tool(*view_, geography_, [this] { return places_->chosen_place(); }));
  image_tool_ = add_tool(bar, "image", tr("Fit the image"), Qt::Key_I,
                         tr("Drag three far-apart points of the image to where they belong."),
                         make_image_tool(*view_, geography_));
  connect(regions_, &RegionsPanel::drawing_wanted, draw, &QAction::trigger);
  connect(places_, &PlacesPanel::pinning_wanted, pin, &QAction::trigger);
  advice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  advice_->setIndent(6);
  bar->addWidget(advice_, 1);

  const auto add_button = [&](const char* name, const QString& title, const QList<QKeySequence>& keys,
                              const std::function<void()>& work) {
    QAction* action = make_action(content_, title, keys, work);
    action->setIcon(icon(name));
    QToolButton* button = make_tool_button(action);
    button->setObjectName(QString("map-") + name);
    bar->addWidget(button);
    return button;
  };
  add_button("zoom-out", tr("Zoom out"), {Qt::Key_Minus}, [this] { view_->zoom(1 / 1.6); });
  add_button("zoom-in", tr("Zoom in"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { view_->zoom(1.6); });
  add_button("fit", tr("Show all speakers"), {Qt::Key_0}, [this] { view_->fit(); });
  QToolButton* more = add_button("more", tr("Projection, and an image to trace"), {}, [] {});
  more->setMenu(make_map_menu(*view_, geography_, session_->document()));
  more->setPopupMode(QToolButton::InstantPopup);
  return bar;
}

QAction* MapPage::add_tool(QBoxLayout* bar, const char* name, const QString& title, Qt::Key key, const QString& advice,
                           std::unique_ptr<MapTool> tool) {
  QAction* action = make_action(content_, title, {key}, [this, advice, chosen = tool.get()] {
    view_->set_tool(chosen);
    view_->setCursor(chosen == tools_.front().get() ? Qt::ArrowCursor : Qt::CrossCursor);
    view_->setFocus();
    advice_->setText(advice);
  });
  tools_.push_back(std::move(tool));
  action->setIcon(icon(name));
  action->setCheckable(true);
  tool_actions_.addAction(action);
  QToolButton* button = make_tool_button(action);
  button->setObjectName(QString("map-") + name);
  bar->addWidget(button);
  return action;
}

QWidget* MapPage::make_selection_bar() {
  QComboBox* value = make_value_chooser(*session_, "map-label", [this](const QString& label) {
    if (session_->field() == nullptr || label.isEmpty()) return;
    session_->document().set_label(selection_, session_->field()->id, label);
    view_->setFocus();
  });
  value->setMinimumContentsLength(18);
  const auto offer = [value] { offer_label_sets(value); };
  offer();
  connect(&session_->document(), &Document::labels_changed, value, offer);
  connect(session_, &Session::field_selected, value, offer);
  QPushButton* listen = make_button(tr("Listen to them"), "map-listen", "listen");
  connect(listen, &QPushButton::clicked, this, [this] {
    session_->select_recording(selection_.front());
    session_->set_playlist({tr("Selected on the map"), selection_, Page::Map});
    emit session_->page_wanted(Page::Listen);
  });
  QPushButton* clear = make_button(tr("Deselect"), "map-deselect");
  connect(clear, &QPushButton::clicked, this, [this] { select({}); });
  selection_title_->setIndent(4);
  selection_bar_ = make_panel(row({selection_title_, value, Stretch{}, listen, clear}));
  selection_bar_->hide();
  return selection_bar_;
}

QWidget* MapPage::make_side_card() {
  auto* panels = new QStackedWidget;
  for (QWidget* panel : std::initializer_list<QWidget*>{regions_, results_, places_}) panels->addWidget(panel);
  connect(side_tabs_, &QTabBar::currentChanged, this, [this, panels](int index) {
    panels->setCurrentIndex(index);
    if (index == ResultsTab) by_sound_->setChecked(false);
    redraw_soon();
  });
  QFrame* card = make_card(column({side_tabs_, Growing{panels}}), 10);
  card->layout()->setContentsMargins(10, 4, 10, 10);
  return card;
}

void MapPage::follow_changes() {
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &MapPage::redraw);
  const auto redraw_regions = [this] {
    regions_art_.reset();
    results_->set_region_field(regions_->field());
    redraw_soon();
  };
  connect(&geography_, &Geography::regions_changed, this, redraw_regions);
  connect(regions_, &RegionsPanel::field_changed, this, redraw_regions);
  connect(&geography_, &Geography::placed, this, &MapPage::redraw);
  connect(&geography_, &Geography::setup_changed, this, &MapPage::redraw_soon);
  connect(&session_->document(), &Document::labels_changed, this, &MapPage::redraw_soon);
  connect(session_, &Session::field_selected, this, &MapPage::redraw_soon);
  connect(session_, &Session::cell_selected, this, &MapPage::redraw_soon);
  connect(session_, &Session::recording_selected, this, &MapPage::mark_current);
  connect(results_, &MapResultsPanel::results_changed, this, &MapPage::redraw);
  connect(results_, &MapResultsPanel::refitted, this, [this] { side_tabs_->setCurrentIndex(ResultsTab); });
  connect(session_, &Session::results_wanted_on_map, this, [this] {
    side_tabs_->setCurrentIndex(ResultsTab);
    emit session_->page_wanted(Page::Map);
  });
  connect(places_, &PlacesPanel::place_chosen, this, [this](const Location& location) {
    const auto speaker =
        std::ranges::find(shown_->speakers, &location, [this](const auto& item) { return &shown_->location_of(item); });
    if (speaker == shown_->speakers.end()) return view_->set_current(std::nullopt);
    view_->set_current(static_cast<std::size_t>(speaker - shown_->speakers.begin()));
    if (!view_->viewport().rect().contains(view_->position_of(location.position))) view_->centre_on(location.position);
  });
  connect(dialectometry_, &DialectometryPanel::recordings_selected, this, &MapPage::select);
  connect(dialectometry_, &DialectometryPanel::measured, this, [this] {
    by_sound_->setEnabled(true);
    by_sound_->setChecked(true);
    redraw_soon();
  });
}

void MapPage::showEvent(QShowEvent* /*event*/) {
  geography_.set_shown(true);
  redraw();
}

void MapPage::hideEvent(QHideEvent* /*event*/) { geography_.set_shown(false); }

void MapPage::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) redraw_soon();
}

void MapPage::redraw() {
  if (!isVisible()) return;
  redraw_.stop();
  shown_ = geography_.placements();
  content_->setCurrentIndex(shown_->places.empty() && !geography_.is_placing() ? 1 : 0);
  show_setup();
  if (!regions_art_ || view_->scene().projection != geography_.projection())
    session_->document().attempt(
        [this] { regions_art_ = make_regions_art(geography_.projection(), regions_->regions()); });
  view_->show_scene(build_scene());
  mark_current();
  const QString count = qt(count_of(selection_.size(), "recording"));
  selection_title_->setText(
      session_->field() == nullptr ? count : tr("%1. Set “%2” to").arg(count, qt(session_->field()->name)));
  selection_bar_->setVisible(!selection_.empty());
}

void MapPage::show_setup() {
  const Path& file = geography_.setup().image;
  image_tool_->setEnabled(!file.empty());
  if (file == image_.first) return;
  image_ = {file, {}};
  if (!file.empty()) session_->document().attempt([&] { image_.second = read_map_image(file); });
  const bool is_new = !image_.second.isNull() && !view_->scene().dots.empty();
  if (is_new || image_tool_->isChecked()) (is_new ? image_tool_ : tool_actions_.actions().front())->trigger();
}

MapScene MapPage::build_scene() const {
  MapContent content{.corpus = &session_->corpus(),
                     .placements = shown_.get(),
                     .projection = geography_.projection(),
                     .regions = regions_art_,
                     .region_field = regions_->field(),
                     .field = session_->field(),
                     .run = session_->run(),
                     .results = side_tabs_->currentIndex() == ResultsTab ? results_->results() : nullptr,
                     .selection = selection_};
  if (content.results != nullptr) {
    content.is_stale = is_stale(session_->corpus(), session_->document().annotations().tiers(), *content.run);
    if (const auto cell = find_cell(content.results->classes, session_->cell()))
      content.chosen_cell = {cell->truth, cell->predicted};
  }
  std::map<RecordingId, QColor> scaling;
  if (by_sound_->isChecked() && dialectometry_->result() != nullptr) {
    scaling = scaling_colours(*dialectometry_->result());
    content.scaling = &scaling;
  }
  MapScene scene = make_scene(content);
  scene.image = image_.second;
  scene.image_place = geography_.setup().image_place;
  return scene;
}

void MapPage::mark_current() {
  if (!isVisible()) return;
  const RecordingId current = session_->recording() == nullptr ? RecordingId{} : session_->recording()->id;
  const auto speaker = std::ranges::find_if(
      shown_->speakers, [&](const PlacedSpeaker& item) { return std::ranges::count(item.recordings, current) > 0; });
  view_->set_current(static_cast<std::size_t>(speaker - shown_->speakers.begin()));
}

void MapPage::click(QPointF position) {
  const auto speaker = view_->speaker_at(position);
  const Arrow* arrow = view_->arrow_at(position);
  const RunGeography* results = results_->results();
  // A second click on a chosen arrow reaches the speaker beneath it.
  if (arrow != nullptr && results != nullptr && !(speaker && arrow->is_chosen))
    return session_->select_cell(
        ClassPair{results->classes[arrow->confusion.truth], results->classes[arrow->confusion.predicted]});
  if (!speaker) return session_->select_cell(std::nullopt);
  // Each click plays their next recording.
  const std::vector<RecordingId>& recordings = shown_->speakers[*speaker].recordings;
  const auto current =
      std::ranges::find(recordings, session_->recording() == nullptr ? RecordingId{} : session_->recording()->id);
  session_->select_recording(recordings.end() - current > 1 ? *std::next(current) : recordings.front());
  const Recording* recording = session_->recording();
  if (recording == nullptr) return;
  emit session_->announced(describe(position).replace('\n', " · ") +
                           (recording->has_audio() ? "" : tr(" · no audio yet")));
  session_->deck().select({});
  if (recording->has_audio()) session_->deck().play();
}

QString MapPage::describe(QPointF position) const {
  const RunGeography* results = side_tabs_->currentIndex() == ResultsTab ? results_->results() : nullptr;
  const auto index = view_->speaker_at(position);
  if (!index) {
    const Arrow* arrow = view_->arrow_at(position);
    return arrow == nullptr || results == nullptr ? QString() : describe_confusion(results->classes, arrow->confusion);
  }
  const PlacedSpeaker& speaker = shown_->speakers[*index];
  const Recording* recording = session_->corpus().find(speaker.recordings.front());
  QStringList lines{qt(speaker.name), describe_location(shown_->location_of(speaker))};
  if (speaker.recordings.size() > 1) lines.front() += ", " + qt(count_of(speaker.recordings.size(), "recording"));
  if (results != nullptr && results->verdicts[*index]) {
    const Outcome& verdict = *results->verdicts[*index];
    lines << (verdict.truth == verdict.predicted
                  ? tr("%1, recognised").arg(qt(results->classes[verdict.truth]))
                  : tr("%1 taken for %2")
                        .arg(qt(results->classes[verdict.truth]), qt(results->classes[verdict.predicted])));
  } else if (const Field* field = session_->field(); field != nullptr && recording != nullptr) {
    lines << qt(field->name + ": " + recording->value(field->id));
  }
  return lines.join('\n');
}

void MapPage::select(std::vector<RecordingId> recordings) {
  selection_ = std::move(recordings);
  std::ranges::sort(selection_);
  redraw();
}

void MapPage::export_figure() {
  save_file_as(this, tr("Map"), tr("PDF (*.pdf);;SVG (*.svg);;PNG (*.png)"), [this](const Path& file) {
    const PrintColours light;
    export_map(build_scene(), view_->viewport(), file);
  });
}

}  // namespace isogloss::ui
