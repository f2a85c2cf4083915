#include "ui/pages/corpus/corpus_model.h"

#include <QDateTime>
#include <QFont>
#include <algorithm>

#include "ui/base/qt_text.h"
#include "ui/style/theme.h"

namespace isogloss::ui {

CorpusModel::CorpusModel(Session& session, QObject* parent) : QAbstractTableModel(parent), session_(&session) {
  read_corpus();
  connect(&session.document(), &Document::corpus_replaced, this, &CorpusModel::read_corpus);
  connect(&session.document(), &Document::labels_edited, this, &CorpusModel::follow_edits);
  const auto refresh = [this] {
    if (!rows_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
  };
  connect(&session.document(), &Document::labels_changed, this, refresh);
  connect(&session, &Session::field_selected, this, refresh);
}

void CorpusModel::set_filter(const QString& words) {
  words_ = words.toStdString();
  rebuild();
}

void CorpusModel::set_class_filter(std::optional<std::string> value) {
  class_filter_ = std::move(value);
  rebuild();
}

void CorpusModel::sort(int column, Qt::SortOrder order) {
  if (std::exchange(sort_column_, column) != column) sorted_.clear();
  sort_order_ = order;
  rebuild();
}

void CorpusModel::read_corpus() {
  sorted_.clear();
  search_.emplace(session_->corpus());
  rebuild();
}

void CorpusModel::follow_edits(const std::vector<RecordingId>& recordings) {
  for (const RecordingId id : recordings) search_->update(*session_->corpus().find(id));
  if (field_of(sort_column_)) sorted_.clear();
}

void CorpusModel::rebuild() {
  rows_.clear();  // They may point into a corpus that is gone.
  beginResetModel();
  fields_ = session_->corpus().fields;
  if (sorted_.empty()) sort_all();
  rows_ = sorted_;
  search_->filter(rows_, words_);
  if (const Field* field = session_->field(); class_filter_ && field != nullptr)
    std::erase_if(rows_, [&](const Recording* recording) { return recording->value(field->id) != *class_filter_; });
  if (sort_order_ == Qt::DescendingOrder) std::ranges::reverse(rows_);
  endResetModel();
}

void CorpusModel::sort_all() {
  sorted_.reserve(session_->corpus().recordings.size());
  for (const Recording& recording : session_->corpus().recordings) sorted_.push_back(&recording);
  sort_column_ == kLengthColumn ? CorpusSearch::sort_by_length(sorted_)
                                : search_->sort(sorted_, field_of(sort_column_));
}

int CorpusModel::row_of(RecordingId id) const {
  const auto found = std::ranges::find(rows_, id, &Recording::id);
  return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

std::optional<FieldId> CorpusModel::field_of(int column) const {
  if (column < kFirstFieldColumn || column >= columnCount()) return std::nullopt;
  return fields_[to_index(column - kFirstFieldColumn)].id;
}

int CorpusModel::rowCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : to_row(rows_.size()); }
int CorpusModel::columnCount(const QModelIndex& /*parent*/) const { return kFirstFieldColumn + to_row(fields_.size()); }

QString CorpusModel::text(const Recording& recording, int column) const {
  if (const auto field = field_of(column)) return qt(recording.value(*field));
  if (column == kLengthColumn)
    return recording.has_audio() ? clock_text(to_seconds(recording.audio.duration), 1) : tr("no audio");
  if (recording.audio.silent) return tr("%1 (silent)").arg(qt(recording.name));
  return recording.audio.truncated ? tr("%1 (truncated)").arg(qt(recording.name)) : qt(recording.name);
}

QString CorpusModel::tool_tip(const Recording& recording, int column) const {
  const auto field = field_of(column);
  if (!field) {
    if (!recording.has_audio())
      return tr("Add the audio “%1”, and it takes this row's labels.").arg(qt(recording.awaited_file));
    return path_text(recording.path) +
           (recording.audio.silent ? '\n' + tr("Silent, so it is left out of training.") : QString()) +
           (recording.audio.truncated ? '\n' + tr("The file ends earlier than it should.") : QString());
  }
  const auto label = recording.label(*field);
  if (!label) return tr("No label");
  const QDateTime time = QDateTime::fromSecsSinceEpoch(label->signature.time.time_since_epoch().count());
  const std::array origins{tr("Set by %1, %2"), tr("From %1, %2"), tr("Suggested by %1, %2"),
                           tr("From a region on the map, by %1, %2")};
  return qt(label->value) + '\n' +
         origins.at(static_cast<std::size_t>(label->source))
             .arg(qt(label->signature.author), QLocale().toString(time, QLocale::ShortFormat));
}

QVariant CorpusModel::data(const QModelIndex& index, int role) const {
  if (index.row() < 0 || index.row() >= rowCount()) return {};
  const Recording& shown = recording(index.row());
  if (role == Qt::DisplayRole || role == Qt::EditRole) return text(shown, index.column());
  if (role == Qt::ToolTipRole) return plain_tool_tip(tool_tip(shown, index.column()));
  if (role == Qt::ForegroundRole && (shown.audio.silent || !shown.has_audio() || index.column() == kLengthColumn))
    return colours().muted;
  const auto field = field_of(index.column());
  if (role == Qt::FontRole && field && shown.label(*field).value_or(Label{}).source == LabelSource::Model) {
    QFont suggested;
    suggested.setItalic(true);
    return suggested;
  }
  return {};
}

QVariant CorpusModel::headerData(int section, Qt::Orientation orientation, int role) const {
  const auto field = field_of(section);
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::ForegroundRole && session_->field() != nullptr && field == session_->field()->id)
    return colours().accent;
  if (role != Qt::DisplayRole) return {};
  if (field) return qt(fields_[to_index(section - kFirstFieldColumn)].name);
  return section == kNameColumn ? tr("Recording") : tr("Length");
}

Qt::ItemFlags CorpusModel::flags(const QModelIndex& index) const {
  return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, field_of(index.column()).has_value());
}

bool CorpusModel::setData(const QModelIndex& index, const QVariant& value, int role) {
  const auto field = field_of(index.column());
  if (role != Qt::EditRole || !field) return false;
  session_->document().set_label(std::array{recording(index.row()).id}, *field, value.toString());
  return true;
}

}  // namespace isogloss::ui
