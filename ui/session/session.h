#pragma once

#include <QObject>

#include "ui/base/job_runner.h"
#include "ui/playback/deck.h"
#include "ui/session/document.h"

namespace isogloss {
/// Qt looks for this for a signal's arguments, and its own fails on an enumeration of `long`.
QDataStream& operator<<(QDataStream&, RecordingId) = delete;
}  // namespace isogloss

namespace isogloss::ui {

/// In the order of the sidebar.
enum class Page : std::uint8_t { Corpus, Listen, Map, Train, Results, Predict, Sweeps, Words, Teach };

/// The recordings that Listen steps through, and the page that they were picked on.
struct Playlist {
  /// Empty for the whole corpus.
  QString title;
  std::vector<RecordingId> recordings;
  Page origin = Page::Corpus;
};

/// A cell of a confusion matrix, by its classes' names.
struct ClassPair {
  std::string truth;
  std::string predicted;

  bool operator==(const ClassPair&) const = default;
};

/// What the pages share while a project is open: its contents, what is selected, the sound and the workers.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(OpenedProject opened);

  Document& document() { return document_; }
  const Corpus& corpus() const { return document_.corpus(); }
  Deck& deck() { return deck_; }
  JobRunner& importer() { return importer_; }
  /// Trains and predicts, one at a time.
  JobRunner& learner() { return learner_; }

  /// Reads what a job has stored, in the background and ahead of any waiting imports.
  void catch_up(const std::function<void()>& then = [] {});

  /// The field being labelled and learnt. Null only if the project has none.
  const Field* field() const;
  void select_field(FieldId id);

  const Recording* recording() const { return recording_ ? corpus().find(*recording_) : nullptr; }
  /// Puts it on the deck too.
  void select_recording(RecordingId id);

  const Run* run() const { return document_.find_run(run_); }
  void select_run(RunId id);

  const std::optional<ClassPair>& cell() const { return cell_; }
  void select_cell(const std::optional<ClassPair>& cell);

  const Playlist& playlist() const { return playlist_; }
  void set_playlist(Playlist playlist);

 signals:
  void field_selected();
  void recording_selected();
  void run_selected();
  void cell_selected();
  void playlist_changed();
  void page_wanted(isogloss::ui::Page page);
  void results_wanted_on_map();
  /// To find that stretch in the other recordings.
  void word_wanted(isogloss::RecordingId recording, isogloss::TimeSpan span);
  /// News for the status bar.
  void announced(const QString& text);

 private:
  void repair_selection();

  Document document_;
  Deck deck_;
  std::optional<FieldId> field_;
  std::optional<RecordingId> recording_;
  std::optional<RunId> run_;
  std::optional<ClassPair> cell_;
  Playlist playlist_;
  JobRunner importer_;
  JobRunner learner_;
};

}  // namespace isogloss::ui
