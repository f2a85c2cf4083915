#include "ui/pages/listen/search_panel.h"

#include <QHeaderView>
#include <set>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/pages/listen/ipa.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

enum MatchIndex : std::uint8_t { AnyPart, WholeWord, WholeLabel, Pattern };

/// Only with a pattern does a backslash in `replacement` mean anything.
QString replace_matches(QString text, const QRegularExpression& pattern, const QString& replacement, bool is_pattern) {
  if (is_pattern) return text.replace(pattern, replacement);
  return text.split(pattern).join(replacement);
}

}  // namespace

SearchPanel::SearchPanel(Session& session, Timeline& timeline)
    : session_(&session),
      timeline_(&timeline),
      query_(new QLineEdit),
      replacement_(new QLineEdit),
      tier_(make_combo("search-tier", tr("Tier"))),
      match_(make_combo("search-match", tr("Match"))),
      keeps_case_(new QCheckBox(tr("Match ca&se"))),
      count_(make_label({}, "muted")),
      list_(new TextTable("hits", {tr("Label"), tr("Recording"), tr("Time")})),
      replace_one_(make_button(tr("&Replace"), "replace-one")),
      replace_all_(make_button(tr("Replace &all"), "replace-all")) {
  query_->setObjectName("search");
  query_->setPlaceholderText(tr("Find in all recordings"));
  replacement_->setObjectName("replacement");
  replacement_->setPlaceholderText(tr("Replace with"));
  for (QLineEdit* edit : {query_, replacement_}) {
    edit->setAccessibleName(edit->placeholderText());
    accept_trigraphs(edit);
  }
  match_->addItems({tr("Any part"), tr("Whole word"), tr("Whole label"), tr("Pattern")});
  match_->setToolTip(tr("A pattern is a regular expression. \\1 in the replacement is its first group."));
  for (QComboBox* combo : {tier_, match_}) combo->setMinimumContentsLength(6);
  count_->setObjectName("hit-count");
  count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  count_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  list_->setAccessibleName(tr("Hits"));
  list_->horizontalHeader()->setStretchLastSection(false);
  list_->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Fixed);
  list_->setColumnWidth(2, fontMetrics().horizontalAdvance("0:00:00.0") + 12);
  QAction* close = make_action(this, tr("Close the search"), {Qt::Key_Escape}, [this] { emit closed(); });
  close->setIcon(icon("close", &Colours::muted));
  QToolButton* close_button = make_tool_button(close);
  close_button->setProperty("role", "quiet");
  setLayout(column({make_card(
      column({row({Growing{query_}, close_button}), row({Growing{tier_}, Growing{match_}}, 4),
              row({keeps_case_, Growing{count_}}), Growing{list_}, replacement_, row({replace_one_, replace_all_}, 4)},
             6),
      10)}));
  set_width(this, 272);

  make_action(query_, tr("Play the first hit"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Down}, [this] {
    if (hits_.empty()) return;
    list_->setFocus();
    list_->selectRow(0);
    play(0);
  });
  connect(query_, &QLineEdit::textChanged, this, &SearchPanel::search);
  for (QComboBox* combo : {tier_, match_}) connect(combo, &QComboBox::activated, this, &SearchPanel::search);
  connect(keeps_case_, &QCheckBox::toggled, this, &SearchPanel::search);
  connect(&session.document().annotations(), &Annotations::changed, this, &SearchPanel::search);
  connect(list_, &TextTable::row_chosen, this, &SearchPanel::play);
  connect(replace_all_, &QPushButton::clicked, this, [this] { replace(hits_); });
  connect(replace_one_, &QPushButton::clicked, this, [this] {
    if (list_->current_row() >= 0) replace(std::span(hits_).subspan(to_index(list_->current_row()), 1));
  });
  connect(&searching_, &LatestTask::failed, count_, &QLabel::setText);
}

void SearchPanel::showEvent(QShowEvent* /*event*/) {
  list_tiers();
  search();
}

void SearchPanel::start_typing() {
  query_->setFocus();
  query_->selectAll();
}

void SearchPanel::list_tiers() {
  std::set<std::string> names;
  for (const Tier& tier : session_->document().annotations().tiers()) names.insert(tier.name);
  const QVariant chosen = tier_->currentData();
  tier_->clear();
  tier_->addItem(tr("All tiers"));
  for (const std::string& name : names) tier_->addItem(qt(name), qt(name));
  tier_->setCurrentIndex(std::max(0, tier_->findData(chosen)));
}

QRegularExpression SearchPanel::pattern() const {
  const QString query = query_->text().normalized(QString::NormalizationForm_C);
  QString source = match_->currentIndex() == Pattern ? query : QRegularExpression::escape(query);
  if (match_->currentIndex() == WholeWord) source = R"((?<![\w\p{M}]))" + source + R"((?![\w\p{M}]))";
  if (match_->currentIndex() == WholeLabel) source = QRegularExpression::anchoredPattern(source);
  return QRegularExpression(source, QRegularExpression::UseUnicodePropertiesOption |
                                        (keeps_case_->isChecked() ? QRegularExpression::NoPatternOption
                                                                  : QRegularExpression::CaseInsensitiveOption));
}

void SearchPanel::search() {
  if (!isVisible()) return;
  searching_.cancel();
  for (QPushButton* button : {replace_one_, replace_all_}) button->setEnabled(false);
  const QRegularExpression wanted = pattern();
  if (query_->text().isEmpty() || !wanted.isValid()) {
    show_hits({}, {});
    return count_->setText(wanted.isValid() ? QString() : tr("Not a pattern"));
  }
  searching_.request([this, wanted, path = session_->document().project().path(),
                      only = tier_->currentData()](const std::stop_token& stop) {
    std::vector<Hit> hits;
    std::vector<QStringList> rows;
    for (Tier& tier : load_tiers(Project::open(path))) {
      if (stop.stop_requested()) throw Cancelled();
      if (only.isValid() && only != qt(tier.name)) continue;
      for (Annotation& item : tier.annotations) {
        const QString text = qt(item.text).normalized(QString::NormalizationForm_C);
        if (!wanted.match(text).hasMatch()) continue;
        rows.push_back({text.simplified(), {}, clock_text(to_seconds(item.span.start), 1)});
        hits.push_back({tier.recording, tier.id, std::move(item)});
      }
    }
    return [this, hits = std::move(hits), rows = std::move(rows)]() mutable {
      show_hits(std::move(hits), std::move(rows));
    };
  });
}

void SearchPanel::show_hits(std::vector<Hit> hits, std::vector<QStringList> rows) {
  const int place = list_->current_row();
  hits_.clear();
  std::vector<QStringList> shown;
  for (std::size_t index = 0; index < hits.size(); ++index) {
    const Recording* recording = session_->corpus().find(hits[index].recording);
    if (recording == nullptr) continue;
    hits_.push_back(std::move(hits[index]));
    shown.emplace_back(std::move(rows[index]))[1] = qt(recording->name);
  }
  list_->set_rows(std::move(shown));
  if (place >= 0) list_->selectRow(std::min(place, list_->row_count() - 1));
  count_->setText(qt(count_of(hits_.size(), "hit")));
  for (QPushButton* button : {replace_one_, replace_all_}) button->setEnabled(!hits_.empty());
}

void SearchPanel::play(int row) {
  const Hit hit = hits_[to_index(row)];
  session_->select_recording(hit.recording);
  if (const Tier* tier = session_->document().annotations().find(hit.tier)) timeline_->editor().set_current(*tier);
  const TimeSpan span = hit.annotation.span;
  const Ticks margin = std::max(span.length() / 4, from_seconds(1));
  timeline_->viewport().show({span.start - margin, span.end + margin});
  session_->deck().select(span);
  session_->deck().play(audible_around(span));
}

void SearchPanel::replace(std::span<const Hit> hits) {
  const QRegularExpression wanted = pattern();
  std::vector<TierChange> changes;
  for (const Hit& hit : hits) {
    if (changes.empty() || changes.back().tier != hit.tier) changes.push_back({.tier = hit.tier});
    changes.back().removed.push_back(hit.annotation);
    const QString text = qt(hit.annotation.text).normalized(QString::NormalizationForm_C);
    changes.back().added.emplace_back(hit.annotation).text =
        tidy_text(replace_matches(text, wanted, replacement_->text(), match_->currentIndex() == Pattern).toStdString());
  }
  const QString count = qt(count_of(hits.size(), "label"));
  session_->document().annotations().change(tr("replacing in %1").arg(count), std::move(changes));
}

}  // namespace isogloss::ui
