#include "ui/session/document.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/project/experiment.h"
#include "core/project/run_store.h"
#include "ui/base/qt_text.h"
#include "ui/session/class_keys.h"

namespace isogloss::ui {
namespace {

/// An edit that has already been made once.
class MadeEdit : public QUndoCommand {
 public:
  MadeEdit(const QString& description, Document& document, std::function<void()> redo, std::function<void()> undo)
      : QUndoCommand(description), document_(&document), redo_(std::move(redo)), undo_(std::move(undo)) {}

  void redo() override {
    if (!std::exchange(is_new_, false)) document_->attempt(redo_);
  }
  void undo() override { document_->attempt(undo_); }

 private:
  Document* document_;
  std::function<void()> redo_;
  std::function<void()> undo_;
  bool is_new_ = true;
};

bool is_same_but_for_labels(const Recording& one, const Recording& other) {
  const auto details = [](const Recording& item) {
    return std::tie(item.id, item.name, item.path.native(), item.content_hash, item.sound_id, item.file_stamp,
                    item.audio);
  };
  return details(one) == details(other);
}

}  // namespace

Document::Document(OpenedProject opened)
    : project_(std::move(opened.project)),
      corpus_(std::move(opened.snapshot.corpus)),
      read_at_(opened.snapshot.revision),
      annotations_(*this, std::move(opened.snapshot.tiers)),
      runs_(std::move(opened.snapshot.runs)) {}

const Run* Document::find_run(std::optional<RunId> id) const {
  const auto found = std::ranges::find_if(runs_, [&](const Run& run) { return run.id == id; });
  return found == runs_.end() ? nullptr : &*found;
}

bool Document::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& failure) {
    emit failed(tr("That could not be done."), qt(describe_failure(failure)));
    return false;
  }
}

void Document::reload_corpus() {
  corpus_ = load_corpus(project_);
  announce_corpus();
}

void Document::announce_corpus() {
  class_counts_.clear();
  emit corpus_replaced();
  emit labels_changed();
}

std::optional<Revision> Document::unread_revision() const {
  const std::optional<Revision> now = project_.revision();
  return now && read_at_ && now->by_others == read_at_->by_others ? std::nullopt : now;
}

bool Document::adopt(Snapshot& snapshot) {
  if (!snapshot.revision || project_.revision() != snapshot.revision) return false;
  read_at_ = snapshot.revision;
  // Undoing a label checks the file itself. Undoing an annotation counts on its tier being as the window left it.
  const auto is_intact = [&](const Tier& tier) {
    return std::ranges::count(tiers_of(snapshot.tiers, tier.recording), tier) > 0;
  };
  if (!std::ranges::all_of(annotations_.tiers(), is_intact)) undo_stack_.clear();
  adopt(std::move(snapshot.corpus));
  annotations_.adopt(std::move(snapshot.tiers));
  const auto state = [](const Run& run) { return std::tuple(run.id, run.audited, run.findings.size()); };
  if (!std::ranges::equal(snapshot.runs, runs_, {}, state, state)) {
    runs_ = std::move(snapshot.runs);
    emit runs_changed();
  }
  emit suggestions_changed();
  emit changed_elsewhere();
  return true;
}

void Document::adopt(Corpus corpus) {
  if (corpus.fields != corpus_.fields ||
      !std::ranges::equal(corpus.recordings, corpus_.recordings, is_same_but_for_labels)) {
    corpus_ = std::move(corpus);
    return announce_corpus();
  }
  bool has_new_roles = false;
  for (const FieldRole role : kFieldRoles)
    has_new_roles |= std::exchange(corpus_.field_for(role), corpus.field_for(role)) != corpus.field_for(role);
  std::vector<LabelEdit> edits;
  for (std::size_t index = 0; index < corpus.recordings.size(); ++index) {
    const Recording& now = corpus.recordings[index];
    if (now.labels == corpus_.recordings[index].labels) continue;
    for (const Field& field : corpus.fields) edits.push_back({now.id, field.id, now.label(field.id)});
  }
  if (has_new_roles || !edits.empty()) show_labels(edits);
}

const Document::ClassCounts& Document::class_counts(FieldId field) const {
  const auto [counts, is_new] = class_counts_.try_emplace(field);
  if (is_new) {
    for (const Recording& recording : corpus_.recordings) ++counts->second[recording.value(field)];
  }
  return counts->second;
}

void Document::reload_runs() {
  attempt([this] { runs_ = load_runs(project_); });
  emit runs_changed();
  emit suggestions_changed();
}

void Document::edit(const QString& description, const std::function<void()>& redo, const std::function<void()>& undo) {
  if (attempt(redo)) undo_stack_.push(new MadeEdit(plain_caption(description), *this, redo, undo));
}

void Document::show_labels(std::span<const LabelEdit> edits) {
  std::vector<RecordingId> edited;
  for (const auto& [id, field, label] : edits) {
    Recording* recording = corpus_.find(id);
    if (recording == nullptr) continue;
    if (const auto counts = class_counts_.find(field); counts != class_counts_.end()) {
      ++counts->second[label ? label->value : ""];
      if (--counts->second[recording->value(field)] == 0) counts->second.erase(recording->value(field));
    }
    recording->labels.erase(field);
    if (label) recording->labels[field] = *label;
    if (edited.empty() || edited.back() != id) edited.push_back(id);
  }
  emit labels_edited(edited);
  emit labels_changed();
}

void Document::apply_labels(std::span<const LabelEdit> edits) {
  save_labels(project_, edits);
  show_labels(edits);
}

void Document::step_labels(std::span<const LabelEdit> from, std::span<const LabelEdit> to) {
  std::vector<LabelEdit> result;
  project_.write([&](SQLite::Database&) {
    result = stored_labels(project_, to);
    for (std::size_t index = 0; index < result.size(); ++index) {
      if (result[index].label == from[index].label) result[index] = to[index];
    }
    save_labels(project_, result);
  });
  show_labels(result);
}

void Document::edit_labels(const QString& description, const std::vector<LabelEdit>& edits) {
  if (!edits.empty()) edit_labels(description, edits, [] {}, [] {});
}

void Document::edit_labels(const QString& description, const std::vector<LabelEdit>& edits, const Step& on_redo,
                           const Step& on_undo) {
  const auto before = std::make_shared<std::vector<LabelEdit>>();
  const auto after = std::make_shared<const std::vector<LabelEdit>>(edits);
  const auto redo = [this, before, after, on_redo] {
    on_redo();
    if (!before->empty()) return step_labels(*before, *after);
    project_.write([&](SQLite::Database&) {
      *before = stored_labels(project_, *after);
      save_labels(project_, *after);
    });
    show_labels(*after);
  };
  edit(description, redo, [this, before, after, on_undo] {
    on_undo();
    step_labels(*after, *before);
  });
}

void Document::label_by_hand(const QString& description, const std::vector<LabelEdit>& edits) {
  if (edits.empty()) return;
  const auto& [recording, field, label] = edits.front();
  const VocabularyKey key = VocabularyKey::of_field(field);
  const Vocabulary before = annotations_.vocabulary(key);
  Vocabulary after = keyed_classes(*this, field, kClassKeys);
  if (label && !after.is_closed && after.terms.size() < kClassKeys) add_term(after, label->value);
  if (after == before) return edit_labels(description, edits);
  edit_labels(
      description, edits, [this, key, after] { annotations_.store_vocabulary(key, after); },
      [this, key, before] { annotations_.store_vocabulary(key, before); });
}

void Document::set_label(std::span<const RecordingId> recordings, FieldId field, const QString& value) {
  const Label label{.value = tidy_text(value.toStdString()), .signature = Signature::now()};
  std::vector<LabelEdit> edits;
  for (const RecordingId id : recordings) {
    const Recording* recording = corpus_.find(id);
    if (recording != nullptr && recording->value(field) != label.value) edits.push_back({id, field, label});
  }
  const QString count = qt(count_of(edits.size(), "recording"));
  label_by_hand(label.value.empty() ? tr("clearing the label of %1").arg(count)
                                    : tr("labelling %1 “%2”").arg(count, qt(label.value)),
                edits);
}

void Document::rename_classes(const QString& description, std::span<const SimilarLabel> renamings) {
  const auto store = [this](const ClassNames& names) {
    return [this, names] {
      names.save(project_);
      annotations_.forget_vocabularies();
      emit regions_renamed();
    };
  };
  attempt([&] {
    const ClassNames before = ClassNames::load(project_, renamings);
    if (!renamings.empty())
      edit_labels(description, merge_labels(corpus_, renamings), store(before.renamed(renamings)), store(before));
  });
}

void Document::rename_class(FieldId field, const std::string& from, const QString& to) {
  const std::string value = tidy_text(to.toStdString());
  if (value.empty() || value == from) return;
  rename_classes(tr("renaming “%1” to “%2”").arg(qt(from), qt(value)), std::array{SimilarLabel{{field}, from, value}});
}

void Document::remove_recordings(const std::vector<RecordingId>& recordings) {
  const auto mark = [&](bool removed) {
    return [this, recordings, removed] {
      set_removed(project_, recordings, removed);
      reload_corpus();
    };
  };
  if (!recordings.empty())
    edit(tr("removing %1").arg(qt(count_of(recordings.size(), "recording"))), mark(true), mark(false));
}

std::optional<FieldId> Document::add_field(const QString& name) {
  std::optional<FieldId> id;
  if (!attempt([&] { id = isogloss::add_field(project_, name.toStdString()); })) return id;
  corpus_.fields.push_back({*id, tidy_text(name.toStdString())});
  announce_corpus();
  return id;
}

std::optional<FieldId> Document::add_field_named_like(const QString& name) {
  QString unused = name;
  for (int copy = 2; corpus_.find_field(unused.toStdString()) != nullptr; ++copy)
    unused = name + " " + QString::number(copy);
  return add_field(unused);
}

void Document::remove_field(FieldId field) {
  const auto removed = std::make_shared<RemovedField>();
  edit(
      tr("removing a field"),
      [this, field, removed] {
        *removed = isogloss::remove_field(project_, field);
        reload_corpus();
      },
      [this, removed] {
        restore_field(project_, *removed);
        reload_corpus();
      });
}

void Document::rename_field(FieldId field, const QString& name) {
  const auto rename = [&](const std::string& to) {
    return [this, field, to] {
      isogloss::rename_field(project_, field, to);
      for (Field& item : corpus_.fields) item.name = item.id == field ? tidy_text(to) : item.name;
      announce_corpus();
    };
  };
  edit(tr("renaming a field"), rename(name.toStdString()),
       rename(std::ranges::find(corpus_.fields, field, &Field::id)->name));
}

void Document::set_field_role(FieldRole role, std::optional<FieldId> field) {
  const auto choose = [&](std::optional<FieldId> chosen) {
    return [this, role, chosen] {
      isogloss::set_field_role(project_, role, chosen);
      corpus_.field_for(role) = chosen;
      show_labels({});
    };
  };
  const std::optional<FieldId> before = corpus_.field_for(role);
  if (field != before) edit(tr("choosing the %1 field").arg(qt(role_name(role))), choose(field), choose(before));
}

void Document::accept(const Suggestion& suggestion) {
  if (corpus_.find(suggestion.recording) == nullptr) return;
  edit_labels(tr("accepting “%1”").arg(qt(suggestion.value)),
              {{suggestion.recording, suggestion.field, suggestion.accepted()}});
}

void Document::reject(const Suggestion& suggestion) {
  const auto mark = [&](bool rejected) {
    return [this, suggestion, rejected] {
      set_rejected(project_, suggestion, rejected);
      emit suggestions_changed();
    };
  };
  edit(tr("rejecting “%1”").arg(qt(suggestion.value)), mark(true), mark(false));
}

void Document::delete_experiment(ExperimentId id) {
  if (attempt([&] { isogloss::delete_experiment(project_, id); })) emit runs_changed();
}

void Document::delete_run(RunId id) {
  if (attempt([&] { isogloss::delete_run(project_, id); })) reload_runs();
}

}  // namespace isogloss::ui
