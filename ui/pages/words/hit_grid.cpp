#include "ui/pages/words/hit_grid.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "core/jobs/talkers.h"
#include "ui/base/qt_text.h"
#include "ui/pages/words/word_choosers.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

struct HitGroup {
  QString name;
  std::vector<WordHit> hits;
};

namespace {

std::vector<HitGroup> group_hits(const Session& session, std::span<const WordHit> hits) {
  const auto class_of = session.field() != nullptr ? true_classes(session.corpus(), session.field()->id)
                                                   : std::map<RecordingId, std::string>();
  std::map<QString, std::vector<WordHit>> by_class;
  for (const WordHit& hit : hits) {
    const auto found = class_of.find(hit.recording);
    if (session.corpus().find(hit.recording) != nullptr)
      by_class[found == class_of.end() ? QString() : qt(found->second)].push_back(hit);
  }
  std::vector<HitGroup> groups;
  for (const QString& name : class_names(session) + QStringList{QString()}) {
    if (by_class.contains(name))
      groups.push_back({name.isEmpty() ? HitGrid::tr("no class") : name, std::move(by_class[name])});
  }
  return groups;
}

}  // namespace

/// A class has `lanes` rows, which its hits fill a column at a time.
class HitGrid::Tiles : public QAbstractTableModel {
 public:
  Tiles(const Session& session, QObject* parent) : QAbstractTableModel(parent), session_(&session) {}

  const std::vector<HitGroup>& groups() const { return groups_; }
  int lanes() const { return lanes_; }
  bool with_likeness = false;

  void replace(std::vector<HitGroup> groups, int lanes) {
    beginResetModel();
    groups_ = std::move(groups);
    lanes_ = lanes;
    columns_ = 0;
    for (const HitGroup& group : groups_) columns_ = std::max(columns_, (to_row(group.hits.size()) - 1) / lanes + 1);
    endResetModel();
  }

  /// Null for an empty cell.
  const WordHit* hit(const QModelIndex& index) const {
    if (!index.isValid()) return nullptr;
    const std::vector<WordHit>& hits = groups_[to_index(index.row() / lanes_)].hits;
    const std::size_t place = to_index(index.column() * lanes_ + index.row() % lanes_);
    return place < hits.size() && session_->corpus().find(hits[place].recording) != nullptr ? &hits[place] : nullptr;
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : lanes_ * to_row(groups_.size());
  }
  int columnCount(const QModelIndex& /*parent*/) const override { return columns_; }
  Qt::ItemFlags flags(const QModelIndex& index) const override {
    return hit(index) != nullptr ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags;
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const WordHit* found = hit(index);
    if (found == nullptr) return {};
    const QString name = qt(session_->corpus().find(found->recording)->name);
    if (role == Qt::DisplayRole) return name;
    if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) return {};
    QString text = HitGrid::tr("%1 at %2, for %3 ms")
                       .arg(name, clock_text(to_seconds(found->span.start), 2),
                            QString::number(std::lround(1000 * to_seconds(found->span.length()))));
    if (with_likeness) text = HitGrid::tr("%1; likeness %2").arg(text, score_text(found->likeness));
    return role == Qt::ToolTipRole ? plain_tool_tip(text) : text;
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (orientation == Qt::Horizontal || section % lanes_ != 0 || section >= rowCount({})) return {};
    const HitGroup& group = groups_[to_index(section / lanes_)];
    if (role == Qt::ToolTipRole) return plain_tool_tip(group.name);
    if (role != Qt::DisplayRole) return {};
    const QFontMetrics metrics(drawing_font());
    return metrics.elidedText(group.name, Qt::ElideRight, 7 * metrics.height()) + '\n' +
           QString::number(group.hits.size());
  }

 private:
  const Session* session_;
  std::vector<HitGroup> groups_;
  int lanes_ = 1;
  int columns_ = 0;
};

class HitGrid::TilePainter : public QStyledItemDelegate {
 public:
  explicit TilePainter(HitGrid* grid) : QStyledItemDelegate(grid), grid_(grid) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    painter->save();
    const int lanes = grid_->tiles_->lanes();
    painter->setPen(colours().line);
    if (index.row() % lanes == lanes - 1) painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
    if (const WordHit* hit = grid_->tiles_->hit(index)) paint_tile(*painter, option, index, *hit);
    painter->restore();
  }

 private:
  void paint_tile(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                  const WordHit& hit) const {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(index == grid_->currentIndex() ? QPen(colours().accent, 2) : QPen(Qt::NoPen));
    painter.setBrush(option.state.testFlag(QStyle::State_Selected) ? QBrush(colours().selection) : QBrush());
    painter.drawRoundedRect(option.rect.adjusted(1, 2, -1, -3), 6, 6);

    QFont font = option.font;
    font.setPointSizeF(0.86 * font.pointSizeF());
    const QFontMetrics metrics(font);
    const QRect inside = option.rect.adjusted(5, 6, -5, -4);
    const QRect frame = inside.adjusted(0, 0, 0, -metrics.height() - 2);
    const QString likeness = grid_->tiles_->with_likeness ? " " + score_text(hit.likeness) : QString();
    painter.setFont(font);
    painter.setPen(colours().muted);
    painter.drawText(inside, Qt::AlignRight | Qt::AlignBottom, likeness);
    painter.setPen(colours().text);
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignBottom,
                     metrics.elidedText(index.data().toString(), Qt::ElideMiddle,
                                        inside.width() - metrics.horizontalAdvance(likeness)));

    QPainterPath rounded;
    rounded.addRoundedRect(frame, 4, 4);
    painter.fillPath(rounded, colours().line);
    painter.setClipPath(rounded, Qt::IntersectClip);
    painter.drawImage(frame, grid_->pictures_.find(hit));
  }

  HitGrid* grid_;
};

HitGrid::HitGrid(Session& session) : session_(&session), tiles_(new Tiles(session, this)) {
  setObjectName("word-hits");
  setAccessibleName(tr("Sayings of the word"));
  setModel(tiles_);
  setItemDelegate(new TilePainter(this));
  setShowGrid(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollMode(ScrollPerPixel);
  horizontalHeader()->hide();
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setHighlightSections(false);
  verticalHeader()->setStyleSheet("QHeaderView::section { border: none; }");
  follow_type(this, [this] {
    horizontalHeader()->setDefaultSectionSize(7 * fontMetrics().height());
    verticalHeader()->setDefaultSectionSize(5 * fontMetrics().height());
  });

  connect(this, &QTableView::clicked, this, &HitGrid::play_current);
  connect(this, &QTableView::doubleClicked, this, &HitGrid::open_in_listen);
  Player& player = session.deck().player();
  connect(&player, &Player::failed, this, &HitGrid::stop_turns);
  connect(&player, &Player::finished, this, [this] {
    if (turns_.empty()) return;
    turns_.pop_back();
    take_turn();
  });
  // Queued, since a stop is also how each turn ends.
  connect(
      &player, &Player::playing_changed, this,
      [this, &player] {
        if (!player.is_playing()) stop_turns();
      },
      Qt::QueuedConnection);
}

void HitGrid::show_hits(std::span<const WordHit> hits, bool with_likeness) {
  std::vector<HitGroup> groups = group_hits(*session_, hits);
  const auto is_same = [](const HitGroup& a, const HitGroup& b) { return a.name == b.name && a.hits == b.hits; };
  if (with_likeness == tiles_->with_likeness && std::ranges::equal(groups, tiles_->groups(), is_same)) return;
  pictures_.prepare_for(session_->corpus(), hits);
  stop_turns();
  tiles_->with_likeness = with_likeness;
  const QModelIndex current = currentIndex();
  tiles_->replace(std::move(groups), tiles_->lanes());
  fit_rows();
  if (const QModelIndex same = tiles_->index(current.row(), current.column()); tiles_->hit(same) != nullptr)
    selectionModel()->setCurrentIndex(same, QItemSelectionModel::NoUpdate);
  emit chosen_hits_changed();
}

std::size_t HitGrid::hit_count() const {
  std::size_t count = 0;
  for (const HitGroup& group : tiles_->groups()) count += group.hits.size();
  return count;
}

std::vector<WordHit> HitGrid::selected_hits() const {
  std::vector<WordHit> hits;
  for (const QModelIndex& index : selectedIndexes()) {
    if (const WordHit* hit = tiles_->hit(index)) hits.push_back(*hit);
  }
  return hits;
}

void HitGrid::fit_rows() {
  if (tiles_->groups().empty()) return;
  std::size_t largest = 0;
  for (const HitGroup& group : tiles_->groups()) largest = std::max(largest, group.hits.size());
  const int rows = (height() - horizontalScrollBar()->sizeHint().height()) / verticalHeader()->defaultSectionSize();
  const int columns = std::max(1, width() / horizontalHeader()->defaultSectionSize() - 1);
  const int lanes = std::max(1, std::min(rows / to_row(tiles_->groups().size()), (to_row(largest) - 1) / columns + 1));
  if (lanes == tiles_->lanes()) return;
  stop_turns();
  tiles_->replace(tiles_->groups(), lanes);
  emit chosen_hits_changed();
}

void HitGrid::cue_current() {
  const WordHit* hit = tiles_->hit(currentIndex());
  if (hit == nullptr) return;
  const TimeSpan span = hit->span;
  session_->select_recording(hit->recording);
  session_->deck().select(span);
}

void HitGrid::play_current() {
  if (tiles_->hit(currentIndex()) == nullptr) return;
  stop_turns();
  cue_current();
  session_->deck().play();
}

void HitGrid::play_in_turn() {
  const bool is_selection = selectedIndexes().size() > 1;
  const QModelIndex from = is_selection || !currentIndex().isValid() ? tiles_->index(0, 0) : currentIndex();
  const int rows = tiles_->rowCount({});
  turns_.clear();
  for (int place = rows * tiles_->columnCount({}); place-- > from.column() * rows + from.row();) {
    const QModelIndex index = tiles_->index(place % rows, place / rows);
    if (tiles_->hit(index) != nullptr && (!is_selection || selectionModel()->isSelected(index)))
      turns_.emplace_back(place % rows, place / rows);
  }
  take_turn();
}

void HitGrid::take_turn() {
  emit turns_changed();
  if (turns_.empty()) return;
  const bool is_selection = selectedIndexes().size() > 1;
  selectionModel()->setCurrentIndex(tiles_->index(turns_.back().first, turns_.back().second),
                                    is_selection ? QItemSelectionModel::NoUpdate : QItemSelectionModel::ClearAndSelect);
  cue_current();
  Deck& deck = session_->deck();
  // Not in the deck's own style, which may loop.
  deck.sound() ? deck.player().play(deck.sound(), {.spans = {deck.selection()}}) : stop_turns();
}

void HitGrid::stop_turns() {
  if (turns_.empty()) return;
  turns_.clear();
  session_->deck().player().stop();
  emit turns_changed();
}

void HitGrid::open_in_listen() {
  if (tiles_->hit(currentIndex()) == nullptr) return;
  cue_current();
  emit session_->page_wanted(Page::Listen);
}

void HitGrid::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  std::vector<WordHit> in_view;
  for (int x = 0; x < viewport()->width() + columnWidth(0); x += horizontalHeader()->defaultSectionSize()) {
    for (int y = 0; y < viewport()->height() + rowHeight(0); y += verticalHeader()->defaultSectionSize()) {
      if (const WordHit* hit = tiles_->hit(indexAt({x, y}))) in_view.push_back(*hit);
    }
  }
  pictures_.draw_missing(session_->corpus(), in_view, [this] { viewport()->update(); });
}

void HitGrid::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  fit_rows();
}

void HitGrid::hideEvent(QHideEvent* /*event*/) { stop_turns(); }

void HitGrid::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return open_in_listen();
  const QModelIndex before = currentIndex();
  QTableView::keyPressEvent(event);
  if (currentIndex() != before) play_current();
}

void HitGrid::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  emit chosen_hits_changed();
}

}  // namespace isogloss::ui
