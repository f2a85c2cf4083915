#include "ui/pages/listen/playlist_panel.h"

#include <QHeaderView>
#include <QTimer>

#include "core/base/sort_key.h"
#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

std::vector<RecordingId> in_order_of_name(const Corpus& corpus) {
  std::vector<std::pair<std::string, RecordingId>> keyed(corpus.recordings.size());
  std::ranges::transform(corpus.recordings, keyed.begin(),
                         [](const Recording& item) { return std::pair(sort_key(fold_case(item.name)), item.id); });
  std::ranges::sort(keyed);
  std::vector<RecordingId> ids(keyed.size());
  std::ranges::transform(keyed, ids.begin(), [](const auto& item) { return item.second; });
  return ids;
}

}  // namespace

PlaylistPanel::PlaylistPanel(Session& session)
    : session_(&session),
      corpus_size_(session.corpus().recordings.size()),
      title_(make_paragraph({}, "heading")),
      list_(new TextTable("playlist", {tr("Recording")})) {
  QAction* back = make_action(this, tr("Back"), {QKeySequence::Back},
                              [this] { emit session_->page_wanted(session_->playlist().origin); });
  back->setShortcutContext(Qt::WindowShortcut);
  back->setIcon(icon("back", &Colours::accent));
  back_ = make_tool_button(back);
  back_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  back_->setProperty("role", "quiet");
  list_->horizontalHeader()->hide();
  list_->setAccessibleName(tr("Playlist"));
  list_->setFocusPolicy(Qt::NoFocus);
  setLayout(column({make_card(column({back_, title_, Growing{list_}}, 6), 10)}));
  setFixedWidth(180);

  connect(list_, &TextTable::row_chosen, this, &PlaylistPanel::choose);
  connect(&session, &Session::playlist_changed, this, &PlaylistPanel::refresh);
  connect(&session, &Session::recording_selected, this, &PlaylistPanel::mark_current);
  connect(&session.document(), &Document::corpus_replaced, this, [this] {
    // A list that was picked before more recordings came is out of date.
    const std::size_t size = session_->corpus().recordings.size();
    std::exchange(corpus_size_, size) < size ? session_->set_playlist({}) : refresh();
  });
}

void PlaylistPanel::showEvent(QShowEvent* /*event*/) {
  const auto& listed = session_->playlist().recordings;
  const Recording* current = session_->recording();
  // A recording that was picked elsewhere since makes the list out of date.
  if (current != nullptr && !listed.empty() && std::ranges::find(listed, current->id) == listed.end())
    session_->set_playlist({});
  refresh();
  if (!recordings_.empty()) session_->select_recording(current != nullptr ? current->id : recordings_.front());
  QTimer::singleShot(0, this, [this] { list_->scrollTo(list_->currentIndex()); });  // Once the list has its size.
}

void PlaylistPanel::refresh() {
  if (parentWidget() == nullptr || !parentWidget()->isVisible()) return;  // Hidden alone, it still leads the way.
  const Playlist& playlist = session_->playlist();
  const Corpus& corpus = session_->corpus();
  recordings_ = playlist.recordings;
  std::erase_if(recordings_, [&](RecordingId id) { return corpus.find(id) == nullptr; });
  if (recordings_.empty()) recordings_ = in_order_of_name(corpus);
  std::vector<QStringList> rows(recordings_.size());
  std::ranges::transform(recordings_, rows.begin(),
                         [&](RecordingId id) { return QStringList(qt(corpus.find(id)->name)); });
  list_->set_rows(std::move(rows));
  title_->setText(playlist.title.isEmpty() ? tr("All recordings") : playlist.title);
  back_->setVisible(!playlist.title.isEmpty());
  mark_current();
}

void PlaylistPanel::mark_current() {
  if (session_->recording() == nullptr) return;
  list_->selectRow(static_cast<int>(std::ranges::find(recordings_, session_->recording()->id) - recordings_.begin()));
}

void PlaylistPanel::step(int rows) {
  const int target = list_->current_row() + rows;
  if (target >= 0 && target < list_->row_count()) choose(target);
}

void PlaylistPanel::choose(int row) {
  const bool should_play = session_->deck().player().is_playing() || session_->playlist().origin == Page::Results;
  session_->select_recording(recordings_[to_index(row)]);
  if (should_play) session_->deck().play();
}

}  // namespace isogloss::ui
