#include "ui/pages/words/hits_tab.h"

#include <QSpinBox>
#include <QStackedWidget>
#include <set>
#include <unordered_map>

#include "core/jobs/alignment.h"
#include "ui/base/qt_text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

HitsTab::HitsTab(Session& session, ListenerChooser* listener)
    : session_(&session),
      listener_(listener),
      tier_(make_combo("hits-tier", tr("Tier"))),
      text_(make_combo("hits-text", tr("Word or phone"))),
      per_recording_(new QSpinBox),
      find_(make_button(tr("Find by sound"), "find-by-sound", "search")),
      play_(make_button({}, "play-in-turn", "play")),
      drop_(make_button({}, "drop-hits")),
      write_(make_button(tr("Write to a tier…"), "write-hits", {}, true)),
      train_(make_button(tr("Train on it…"), "train-on-word", "train")),
      summary_(make_label({}, "muted")),
      warnings_(make_paragraph({}, "warning")),
      views_(new QStackedWidget),
      grid_(new HitGrid(session)) {
  warnings_->hide();
  QPushButton* listen = make_button(tr("Go to Listen"), "words-go-listen");
  connect(listen, &QPushButton::clicked, this, [this] { emit session_->page_wanted(Page::Listen); });
  views_->addWidget(make_empty_state(tr("The same word in every mouth"),
                                     tr("Align the passage that your speakers read, and choose any of its words or "
                                        "phones. Or select a word on Listen, and find it in the others by its sound."),
                                     listen));
  views_->addWidget(make_panel(column({Growing{grid_}, make_commands()})));
  setLayout(column({make_choices(), warnings_, Growing{views_}}));
  setFocusProxy(grid_);

  make_action(grid_, tr("Drop the selected"), {QKeySequence::Delete, Qt::Key_Backspace}, [this] { drop_selected(); });
  connect(grid_, &HitGrid::turns_changed, this, &HitsTab::update_buttons);
  connect(grid_, &HitGrid::chosen_hits_changed, this, &HitsTab::update_buttons);
  connect(&session.learner(), &JobRunner::running_changed, this, &HitsTab::update_buttons);
  refresh_when_seen(this, session, [this] { refresh(); });
}

QLayout* HitsTab::make_choices() {
  per_recording_->setObjectName("hits-per-recording");
  per_recording_->setAccessibleName(tr("Hits to take from each recording"));
  per_recording_->setToolTip(tr("Take more than one hit from each recording if the word is said several times."));
  per_recording_->setRange(1, 99);
  per_recording_->setSuffix(tr(" each"));
  find_->setToolTip(tr("Looks for the sound of the selected saying in all the other recordings."));
  text_->setPlaceholderText(tr("choose"));
  const auto show_chosen = [this] { show_text(tier_->currentText(), text_->currentText()); };
  connect(tier_, &QComboBox::activated, this, show_chosen);
  connect(text_, &QComboBox::activated, this, show_chosen);
  connect(find_, &QPushButton::clicked, this, [this] {
    const WordHit hit = grid_->selected_hits().at(0);
    search(hit.recording, hit.span);
  });
  return row({make_label(tr("Show")), text_, make_label(tr("in")), tier_, Stretch{}, find_, per_recording_});
}

QLayout* HitsTab::make_commands() {
  summary_->setObjectName("hits-summary");
  summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  play_->setToolTip(tr("One of each class in turn, or just those that you have selected."));
  train_->setToolTip(tr("Sets up Train to hear nothing but this word or phone."));
  connect(play_, &QPushButton::clicked, this, [this] {
    grid_->is_taking_turns() ? grid_->stop_turns() : grid_->play_in_turn();
    grid_->setFocus();
  });
  connect(drop_, &QPushButton::clicked, this, &HitsTab::drop_selected);
  connect(write_, &QPushButton::clicked, this, [this] {
    ask_for_text(this, tr("Write to a tier"), tr("The text to give them, in the tier “%1”:").arg(qt(kFoundTier)),
                 found_text_, [this](const QString& text) { write_hits(text); });
  });
  connect(train_, &QPushButton::clicked, this,
          [this] { emit training_wanted(tier_->currentText().toStdString(), text_->currentText().toStdString()); });
  return row({play_, drop_, Growing{summary_}, write_, train_});
}

void HitsTab::show_text(const QString& tier, const QString& text) {
  found_.reset();
  warnings_->hide();
  fill_with_tiers(tier_, session_->document().annotations().tiers(), kWordTier);
  tier_->setCurrentText(tier);
  fill_texts();
  text_->setCurrentText(text);
  show_hits();
}

void HitsTab::refresh() {
  fill_with_tiers(tier_, session_->document().annotations().tiers(), kWordTier);
  fill_texts();
  show_hits();
}

/// The commonest, in the order in which they are first said.
void HitsTab::fill_texts() {
  constexpr std::size_t kMostTexts = 2000;
  const std::string name = tier_->currentText().toStdString();
  std::unordered_map<std::string_view, std::size_t> counts;
  std::vector<std::string_view> texts;
  for (const Tier& tier : session_->document().annotations().tiers()) {
    if (tier.name != name) continue;
    for (const Annotation& item : tier.annotations) {
      if (!item.text.empty() && counts[item.text]++ == 0) texts.emplace_back(item.text);
    }
  }
  if (texts.size() > kMostTexts) {
    std::ranges::stable_sort(texts, std::greater(), [&](std::string_view text) { return counts[text]; });
    texts.resize(kMostTexts);
  }
  QStringList items;
  for (const std::string_view text : texts) items << qt(text);
  refill(text_, items, 0);
  if (found_) text_->setCurrentIndex(-1);
}

void HitsTab::for_each_interval(const std::function<void(const Tier&, const Annotation&)>& visit) const {
  const std::string name = tier_->currentText().toStdString();
  const std::string text = text_->currentText().toStdString();
  for (const Tier& tier : session_->document().annotations().tiers()) {
    if (tier.name != name) continue;
    for (const Annotation& item : tier.annotations) {
      if (item.text == text && !item.span.empty()) visit(tier, item);
    }
  }
}

void HitsTab::show_hits() {
  std::vector<WordHit> hits;
  if (!found_)
    for_each_interval([&](const Tier& tier, const Annotation& item) { hits.push_back({tier.recording, item.span}); });
  grid_->show_hits(found_ ? found_->hits : hits, found_ != nullptr);
  views_->setCurrentIndex(grid_->hit_count() == 0 ? 0 : 1);
  summary_->setText(found_ ? tr("%1 found by %2, the most alike first").arg(grid_->hit_count()).arg(qt(found_->model))
                           : tr("%1 in all. Click to hear; double-click to edit.").arg(grid_->hit_count()));
  update_buttons();
}

void HitsTab::update_buttons() {
  const std::size_t selected = grid_->selected_hits().size();
  const bool is_idle = !session_->learner().is_running();
  for (QComboBox* combo : {tier_, text_}) combo->setEnabled(combo->count() > 0);
  find_->setEnabled(selected == 1 && is_idle);
  play_->setText(grid_->is_taking_turns() ? tr("Stop") : tr("Play in turn"));
  play_->setIcon(icon(grid_->is_taking_turns() ? "stop" : "play"));
  drop_->setText(found_ ? tr("Drop") : tr("Delete from the tier"));
  drop_->setEnabled(selected > 0);
  write_->setVisible(found_ != nullptr);
  write_->setEnabled(is_idle);
  train_->setVisible(found_ == nullptr);
}

void HitsTab::search(RecordingId recording, TimeSpan span) {
  QString text;
  for (const Tier& tier : session_->document().annotations().of(recording)) {
    if (const Annotation* item = annotation_with(tier, span); item != nullptr && text.isEmpty()) text = qt(item->text);
  }
  listener_->with_model([=, this](const FrameRequest& frames) {
    const SearchRequest request{recording, span, frames, to_index(per_recording_->value())};
    session_->learner().start(
        tr("The word could not be looked for."),
        [this, request, text, path = session_->document().project().path()](const Monitor& monitor) {
          const auto found = std::make_shared<WordHits>(search_word(Project::open(path), request, monitor));
          return [this, found, text](const QStringList& warnings) {
            found_ = found;
            found_text_ = text;
            warnings_->setText(warnings.join('\n'));
            warnings_->setVisible(!warnings.empty());
            refresh();
            if (isVisible()) grid_->setFocus();
          };
        });
  });
}

void HitsTab::drop_selected() {
  std::set<std::tuple<RecordingId, Ticks, Ticks>> selected;
  for (const WordHit& hit : grid_->selected_hits()) selected.emplace(hit.recording, hit.span.start, hit.span.end);
  if (selected.empty()) return;
  const auto is_selected = [&](RecordingId id, TimeSpan span) { return selected.contains({id, span.start, span.end}); };
  grid_->setFocus();
  if (found_) {
    const auto other = std::make_shared<std::vector<WordHit>>(found_->hits);
    std::erase_if(*other, [&](const WordHit& hit) { return is_selected(hit.recording, hit.span); });
    const auto flip = [this, other, found = found_] {
      std::swap(found->hits, *other);
      show_hits();
    };
    return session_->document().edit(tr("dropping hits"), flip, flip);
  }
  std::vector<TierChange> changes;
  for_each_interval([&](const Tier& tier, const Annotation& item) {
    if (!is_selected(tier.recording, item.span)) return;
    if (changes.empty() || changes.back().tier != tier.id) changes.push_back({.tier = tier.id});
    changes.back().removed.push_back(item);
  });
  session_->document().annotations().change(tr("deleting intervals"), std::move(changes));
}

void HitsTab::write_hits(const QString& text) {
  if (!found_) return;
  session_->learner().start(
      tr("The hits could not be written."),
      [this, text, found = *found_, path = session_->document().project().path()](const Monitor& monitor) {
        Project project = Project::open(path);
        TierSwap swap = store_hits(project, found, std::string(kFoundTier), text.toStdString(), monitor);
        const auto adopt = adopt_later(*session_, project, std::move(swap), tr("writing hits to a tier"));
        return [this, text, adopt](const QStringList& warnings) {
          adopt();
          show_text(qt(kFoundTier), text.trimmed());
          warnings_->setText(warnings.join('\n'));
          warnings_->setVisible(!warnings.empty());
        };
      });
}

}  // namespace isogloss::ui
