#include "ui/pages/corpus/corpus_page.h"

#include <QHeaderView>
#include <QHideEvent>
#include <QLineEdit>
#include <QMenu>
#include <QStackedWidget>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/corpus/fit_columns.h"
#include "ui/pages/corpus/importing.h"
#include "ui/pages/corpus/merge_dialog.h"
#include "ui/session/project_files.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

CorpusPage::CorpusPage(Session& session)
    : session_(&session),
      model_(new CorpusModel(session, this)),
      table_(new QTableView),
      labels_(new LabelPanel(session)),
      filter_(new QLineEdit),
      summary_(make_label({}, "muted")),
      content_(new QStackedWidget) {
  set_up_table();
  add_actions();
  content_->addWidget(make_empty_state(
      tr("No recordings yet"),
      tr("Drop audio files or folders here, or add them above. They stay where they are, and are never changed.")));
  content_->addWidget(make_panel(row({Growing{table_}, labels_}, 12)));
  content_->addWidget(make_empty_state(tr("Adding recordings…"), tr("The status bar shows how far it has come.")));
  set_page_layout(this, column({make_toolbar(), Growing{content_}}, 10));
  setFocusProxy(table_);

  connect(labels_, &LabelPanel::label_entered, this, [this](const QString& value) {
    label_selected(value);
    table_->setFocus();
  });
  connect(&labels_->classes(), &ClassList::class_chosen, model_, &CorpusModel::set_class_filter);
  connect(filter_, &QLineEdit::textChanged, model_, &CorpusModel::set_filter);
  connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
  connect(&session.importer(), &JobRunner::running_changed, this, &CorpusPage::show_content);
  connect(model_, &CorpusModel::modelReset, this, &CorpusPage::refresh_summary);
  connect(&session.document(), &Document::corpus_replaced, this, [this] { fit_columns(table_); });
  refresh_summary();
  follow_type(table_, [this] { fit_columns(table_); });
}

QLayout* CorpusPage::make_toolbar() {
  const auto import_button = [this](const QString& text, const char* name, const QString& icon_name, auto choose) {
    QPushButton* button = make_button(text, name, icon_name);
    connect(button, &QPushButton::clicked, this, [this, choose] { start_import(*session_, this, choose(this)); });
    return button;
  };
  filter_->setObjectName("filter");
  filter_->setAccessibleName(tr("Filter"));
  filter_->setPlaceholderText(tr("Filter, such as boston or sex:f"));
  filter_->setClearButtonEnabled(true);
  filter_->setFixedWidth(264);
  summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return row({make_label(tr("Corpus"), "title"), Growing{summary_},
              import_button(tr("Add a folder…"), "add-folder", "folder", choose_audio_folder),
              import_button(tr("Add files…"), "add-files", "add", choose_audio_files),
              import_button(tr("Import a table…"), "import-table", "corpus", choose_table), make_table_menu(), filter_},
             12);
}

QWidget* CorpusPage::make_table_menu() {
  auto* menu = new QMenu(this);
  menu->addAction(tr("Fields from folder or file names…"), this, [this] { import_names(*session_, this); })
      ->setObjectName("import-names");
  menu->addAction(tr("Find similar labels…"), this, [this] {
    const auto similar = find_similar_labels(session_->corpus());
    if (similar.empty()) return emit session_->announced(tr("No labels look alike."));
    offer_merging(*session_, this, similar);
  });
  menu->addSeparator();
  menu->addAction(tr("Export the table…"), this, [this] { export_table(*session_, this); })
      ->setObjectName("export-table");
  menu->addAction(tr("Export the rows as shown…"), this, [this] { export_table(*session_, this, shown_recordings()); });
  QPushButton* button = make_button(tr("More"), "corpus-menu");
  button->setMenu(menu);
  button->setStyleSheet("padding-right: 22px");
  return button;
}

void CorpusPage::set_up_table() {
  table_->setModel(model_);
  style_table(table_, "recordings");
  table_->setAccessibleName(tr("Recordings"));
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
  const Path project = session_->document().project().path();
  table_->horizontalHeader()->setSortIndicator(
      std::min(recall_view(project, "sort-column").toInt(), model_->columnCount() - 1),
      recall_view(project, "sort-descending").toBool() ? Qt::DescendingOrder : Qt::AscendingOrder);
  connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
          [project](int column, Qt::SortOrder order) {
            remember_view(project, "sort-column", column);
            remember_view(project, "sort-descending", order == Qt::DescendingOrder);
          });
  table_->horizontalHeader()->setSectionsMovable(true);
  table_->setSortingEnabled(true);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& current) {
    if (current.isValid()) session_->select_recording(model_->recording(current.row()).id);
  });
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this] { labels_->set_selected_count(selected_recordings().size()); });
  connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
    if (!model_->field_of(index.column())) emit session_->page_wanted(Page::Listen);
  });
}

void CorpusPage::add_actions() {
  const std::array actions{
      make_action(table_, tr("Show in Listen"), {Qt::Key_Return, Qt::Key_Enter},
                  [this] { emit session_->page_wanted(Page::Listen); }),
      make_action(table_, tr("Label…"), {Qt::Key_L}, [this] { labels_->focus_value(); }),
      make_action(table_, tr("Clear the label"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { label_selected({}); }),
      make_action(table_, tr("Remove from the project"), {Qt::CTRL | Qt::Key_Delete},
                  [this] { session_->document().remove_recordings(selected_recordings()); })};
  for (QAction* action : actions) action->setShortcutContext(Qt::WidgetShortcut);  // Not while a cell is being edited.
  labels_->classes().bind_keys(this, [this](const QString& value) { label_selected(value); });
  make_action(this, tr("Filter"), {QKeySequence::Find}, [this] {
    filter_->setFocus();
    filter_->selectAll();
  });
}

void CorpusPage::refresh_summary() {
  const std::size_t total = session_->corpus().recordings.size();
  Ticks duration{};
  std::size_t waiting = 0;
  for (const Recording* recording : model_->recordings()) {
    duration += recording->audio.duration;
    waiting += recording->has_audio() ? 0 : 1;
  }
  const QString all = qt(count_of(total, "recording"));
  QStringList parts{model_->rowCount() == to_row(total) ? all : tr("%1 of %2").arg(model_->rowCount()).arg(all)};
  if (duration > Ticks{}) parts << qt(describe_duration(to_seconds(duration)));
  if (waiting > 0) parts << tr("%1 without audio").arg(waiting);
  summary_->setText(parts.join(", "));
  show_content();
  labels_->set_selected_count(0);
}

void CorpusPage::show_content() {
  const int while_empty = session_->importer().is_running() ? 2 : 0;
  const bool is_empty = session_->corpus().recordings.empty();
  const bool was_empty = content_->currentIndex() != 1;
  content_->setCurrentIndex(is_empty ? while_empty : 1);
  if (was_empty && !is_empty && isVisible()) table_->setFocus();
}

void CorpusPage::showEvent(QShowEvent* /*event*/) { reveal_current_recording(); }

void CorpusPage::reveal_current_recording() {
  const int line = session_->recording() != nullptr ? model_->row_of(session_->recording()->id) : -1;
  if (line >= 0 && !table_->selectionModel()->isRowSelected(line)) table_->selectRow(line);
}

std::vector<RecordingId> CorpusPage::shown_recordings() const {
  std::vector<RecordingId> ids(model_->recordings().size());
  std::ranges::transform(model_->recordings(), ids.begin(), &Recording::id);
  return ids;
}

std::vector<RecordingId> CorpusPage::selected_recordings() const {
  std::vector<RecordingId> ids;
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    for (int line = range.top(); line <= range.bottom(); ++line) ids.push_back(model_->recording(line).id);
  }
  return ids;
}

void CorpusPage::label_selected(const QString& value) {
  if (session_->field() == nullptr) return;
  const std::vector<RecordingId> ids = selected_recordings();
  session_->document().set_label(ids, session_->field()->id, value);
  if (ids.size() != 1 || value.isEmpty()) return;
  const QModelIndex next = model_->index(model_->row_of(ids.front()) + 1, std::max(0, table_->currentIndex().column()));
  const bool was_playing = session_->deck().player().is_playing();
  if (!next.isValid()) return;
  table_->setCurrentIndex(next);
  if (was_playing) session_->deck().play();
}

void CorpusPage::hideEvent(QHideEvent* event) {
  if (event->spontaneous()) return;
  Playlist playlist{.recordings = shown_recordings()};
  if (model_->rowCount() < to_row(session_->corpus().recordings.size())) playlist.title = tr("Filtered recordings");
  session_->set_playlist(std::move(playlist));
}

}  // namespace isogloss::ui
