#include "ui/pages/words/passage_panel.h"

#include <QCheckBox>
#include <QPlainTextEdit>

#include "core/audio/synthesiser.h"
#include "core/project/setting_store.h"
#include "ui/base/qt_text.h"
#include "ui/session/choosers.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr const char* kPassageSetting = "passage";
constexpr const char* kLanguageSetting = "passage language";

}  // namespace

PassagePanel::PassagePanel(Session& session, ListenerChooser* listener)
    : session_(&session),
      source_(make_combo("passage-source", tr("Where the text is"))),
      passage_(new QPlainTextEdit),
      open_(make_button(tr("Open…"), "open-passage", "folder")),
      language_(make_combo("passage-language", tr("Language of the text"))),
      keep_(new QCheckBox(tr("Keep doubtful recordings"))),
      align_(make_button(tr("Align"), "align", {}, true)),
      summary_(make_paragraph({}, "muted")),
      departures_(new TextTable("departures", {tr("Recording"), tr("Skipped")})) {
  passage_->setObjectName("passage");
  passage_->setAccessibleName(tr("The passage that everyone read"));
  passage_->setTabChangesFocus(true);
  passage_->setMinimumHeight(60);
  keep_->setObjectName("keep-doubtful");
  keep_->setToolTip(tr("Also gives tiers to recordings that seem to say something else, or are hard to make out."));
  keep_->hide();
  summary_->setObjectName("alignment-summary");
  summary_->setText(tr("Align gives each recording a tier of words and one of phones."));
  departures_->setAccessibleName(tr("Recordings that depart from the text"));
  departures_->hide();
  setLayout(column({make_label(tr("What was read"), "heading"), row({Growing{source_}, open_}), Growing{passage_},
                    row({Growing{language_}, align_}), keep_, summary_, Growing{departures_}}));

  connect(source_, &QComboBox::currentIndexChanged, this, &PassagePanel::update_controls);
  connect(passage_, &QPlainTextEdit::textChanged, this, &PassagePanel::update_controls);
  connect(&session.learner(), &JobRunner::running_changed, this, &PassagePanel::update_controls);
  connect(&session.document(), &Document::corpus_replaced, this, &PassagePanel::fill_sources);
  connect(open_, &QPushButton::clicked, this, &PassagePanel::open_file);
  connect(align_, &QPushButton::clicked, this, [this, listener] {
    listener->with_model([this](const FrameRequest& frames) { align(frames); }, aligning_models());
  });
  connect(departures_, &TextTable::row_chosen, this, &PassagePanel::listen_to);
  connect(departures_, &QTableView::activated, this, [this] { emit session_->page_wanted(Page::Listen); });
  fill_sources();
}

/// Not sooner, since listing the languages starts the synthesiser.
void PassagePanel::showEvent(QShowEvent* /*event*/) {
  if (language_->count() > 0) return;
  session_->document().attempt([&] {
    const Project& project = session_->document().project();
    passage_->setPlainText(qt(load_setting(project, kPassageSetting).value_or("")));
    for (const auto& [code, name] : spoken_languages()) language_->addItem(qt(name).replace('_', ' '), qt(code));
    language_->model()->sort(0);
    language_->setCurrentIndex(
        language_->findData(qt(load_setting(project, kLanguageSetting).value_or(AlignRequest().language))));
  });
}

void PassagePanel::fill_sources() {
  fill_with_fields(source_, session_->corpus(), current_field(source_), tr("One passage"));
  for (int item = 1; item < source_->count(); ++item)
    source_->setItemText(item, tr("Each one's “%1”").arg(source_->itemText(item)));
  source_->setCurrentIndex(std::max(0, source_->currentIndex()));
}

void PassagePanel::update_controls() {
  const bool is_typed = !current_field(source_);
  passage_->setEnabled(is_typed);
  passage_->setPlaceholderText(is_typed ? tr("Type or paste the passage that everyone read.")
                                        : tr("Each recording's text comes from that field."));
  open_->setEnabled(is_typed);
  align_->setEnabled(!session_->learner().is_running() && (!is_typed || !passage_->document()->isEmpty()));
}

void PassagePanel::open_file() {
  const Path file = choose_file(this, tr("Open the passage"), tr("Text (*.txt *.TXT *.lab);;All files (*)"));
  try {
    if (!file.empty()) passage_->setPlainText(qt(read_passage(file)));
  } catch (const Error& failure) {
    show_message(this, tr("The passage could not be opened."), qt(failure.what()));
  }
}

void PassagePanel::align(const FrameRequest& frames) {
  AlignRequest request{.passage = passage_->toPlainText().toStdString(),
                       .language = language_->currentData().toString().toStdString(),
                       .frames = frames,
                       .keeps_doubtful = keep_->isChecked()};
  for (const Field& field : session_->corpus().fields) {
    if (field.id == current_field(source_)) request.text_field = field.name;
  }
  Project& open = session_->document().project();
  const bool is_saved = session_->document().attempt([&] {
    save_setting(open, kPassageSetting, request.passage);
    save_setting(open, kLanguageSetting, request.language);
  });
  if (!is_saved) return;
  setFocus();  // Or it would pass from the disabled button to a control that takes Space for itself.
  session_->learner().start(
      tr("The text could not be aligned."), [this, request, path = open.path()](const Monitor& monitor) {
        Project project = Project::open(path);
        const auto alignment = std::make_shared<Alignment>(align_passage(project, request, monitor));
        const auto adopt = adopt_later(*session_, project, std::move(alignment->tiers), tr("aligning the text"));
        return [this, alignment, adopt](const QStringList& warnings) {
          adopt();
          show_alignment(*alignment, warnings);
        };
      });
}

void PassagePanel::show_alignment(const Alignment& alignment, const QStringList& warnings) {
  std::vector<const AlignedRecording*> departing;
  for (const AlignedRecording& item : alignment.recordings) {
    if (item.is_doubtful || !item.text.skipped.empty()) departing.push_back(&item);
  }
  std::ranges::stable_sort(departing, std::greater(), [](const AlignedRecording* item) {
    return std::pair(item->is_doubtful, item->text.skipped.size());
  });
  std::vector<QStringList> rows;
  rows.reserve(departing.size());
  places_.clear();
  for (const AlignedRecording* item : departing) {
    rows.push_back({qt(item->name), item->is_doubtful ? tr("(doubtful)") : qt_list(item->skipped_words()).join(' ')});
    places_.emplace_back(item->recording, item->is_doubtful ? Ticks{} : item->text.skipped[0].span.start);
  }
  departures_->set_rows(std::move(rows));
  departures_->setVisible(!departing.empty());
  keep_->setVisible(std::ranges::any_of(alignment.recordings, &AlignedRecording::is_doubtful));
  summary_->setText(qt(alignment.summary()));
  if (!warnings.empty()) show_message(this, qt(alignment.summary()), warnings.join("\n\n"));
}

void PassagePanel::listen_to(int row) {
  constexpr Ticks kReach = std::chrono::milliseconds(1500);
  const auto [recording, time] = places_.at(to_index(row));
  session_->select_recording(recording);
  Deck& deck = session_->deck();
  const Ticks start = std::max(time - kReach, Ticks{});
  deck.select({start, std::min(start + 2 * kReach, deck.duration())});
  deck.play();
}

}  // namespace isogloss::ui
