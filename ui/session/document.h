#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "core/jobs/similar_labels.h"
#include "core/project/corpus_store.h"
#include "core/project/suggestion_store.h"
#include "ui/session/annotations.h"
#include "ui/session/snapshot.h"

namespace isogloss::ui {

/// The open project as the window sees it. Every edit is on disk before it shows, and can be undone.
class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(OpenedProject opened);

  const Project& project() const { return project_; }
  /// To change only within `edit`.
  Project& project() { return project_; }
  const Corpus& corpus() const { return corpus_; }
  Annotations& annotations() { return annotations_; }
  const std::vector<Run>& runs() const { return runs_; }
  const Run* find_run(std::optional<RunId> id) const;
  QUndoStack& undo_stack() { return undo_stack_; }

  /// After a change through `project()` to which recordings or fields there are.
  void reload_corpus();
  /// After a job has stored a run.
  void reload_runs();
  /// The file's revision now, if another connection has changed it since it was read.
  std::optional<Revision> unread_revision() const;
  /// Tells only of what differs. False if the file has changed since, as it may then lack an edit that is on screen.
  bool adopt(Snapshot& snapshot);

  /// How many recordings have each value, the empty one included. It is kept up to date, and so is quick to ask for.
  using ClassCounts = std::map<std::string, int>;
  const ClassCounts& class_counts(FieldId field) const;

  /// An empty value clears the label.
  void set_label(std::span<const RecordingId> recordings, FieldId field, const QString& value);
  /// Labels that a person gives. Their classes keep their number keys from then on.
  void label_by_hand(const QString& description, const std::vector<LabelEdit>& edits);
  /// With their keys and their regions on the map. Where `to` is in use, the two classes merge.
  void rename_classes(const QString& description, std::span<const SimilarLabel> renamings);
  void rename_class(FieldId field, const std::string& from, const QString& to);
  void remove_recordings(const std::vector<RecordingId>& recordings);

  std::optional<FieldId> add_field(const QString& name);
  /// With a number after the name if that is taken.
  std::optional<FieldId> add_field_named_like(const QString& name);
  /// With its labels.
  void remove_field(FieldId field);
  void rename_field(FieldId field, const QString& name);
  void set_field_role(FieldRole role, std::optional<FieldId> field);

  void accept(const Suggestion& suggestion);
  void reject(const Suggestion& suggestion);
  void delete_run(RunId id);
  void delete_experiment(ExperimentId id);

  /// Does `redo` now, and keeps both for later if it succeeds.
  void edit(const QString& description, const std::function<void()>& redo, const std::function<void()>& undo);
  void edit_labels(const QString& description, const std::vector<LabelEdit>& edits);
  /// With no way to undo it, for labels that are derived from something else.
  void apply_labels(std::span<const LabelEdit> edits);
  /// Runs `work`, and turns its failure into the signal.
  bool attempt(const std::function<void()>& work);

 signals:
  /// Recordings or fields have come or gone. Pointers into the corpus are void.
  void corpus_replaced();
  /// Also follows `corpus_replaced`.
  void labels_changed();
  /// Comes before `labels_changed` when only these have changed.
  void labels_edited(const std::vector<isogloss::RecordingId>& recordings);
  /// Another program has written to the project.
  void changed_elsewhere();
  void regions_renamed();
  void runs_changed();
  void suggestions_changed();
  void failed(const QString& title, const QString& message);

 private:
  using Step = std::function<void()>;

  void adopt(Corpus corpus);
  /// Each step comes before the labels change in its direction.
  void edit_labels(const QString& description, const std::vector<LabelEdit>& edits, const Step& on_redo,
                   const Step& on_undo);
  void show_labels(std::span<const LabelEdit> edits);
  /// Leaves alone any label that is no longer `from`, since another program has set it.
  void step_labels(std::span<const LabelEdit> from, std::span<const LabelEdit> to);
  void announce_corpus();

  Project project_;
  Corpus corpus_;
  std::optional<Revision> read_at_;
  mutable std::map<FieldId, ClassCounts> class_counts_;
  Annotations annotations_;
  std::vector<Run> runs_;
  QUndoStack undo_stack_;
};

}  // namespace isogloss::ui
