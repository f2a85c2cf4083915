#include "ui/session/session.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/jobs/cohort.h"

namespace isogloss::ui {
namespace {

/// The first field that sounds like an accent, else the first with a few classes of several recordings.
std::optional<FieldId> likeliest_label(const Document& document) {
  const Corpus& corpus = document.corpus();
  std::vector<Field> fields = corpus.fields;
  std::erase_if(fields, [&](const Field& field) { return field.id == corpus.speaker_field; });
  const auto sounds_like_accent = [](const Field& field) {
    const std::array words{"accent", "dialect", "language", "region", "locale"};
    return std::ranges::any_of(words,
                               [&](const char* word) { return fold_case(field.name).find(word) != std::string::npos; });
  };
  const auto has_classes = [&](const Field& field) {
    return std::ranges::count_if(document.class_counts(field.id), [](const auto& item) {
             return !item.first.empty() && std::cmp_greater_equal(item.second, kFewestSpeakersPerClass);
           }) >= 2;
  };
  auto found = std::ranges::find_if(fields, sounds_like_accent);
  if (found == fields.end()) found = std::ranges::find_if(fields, has_classes);
  if (found != fields.end()) return found->id;
  if (!fields.empty()) return fields.front().id;
  return corpus.speaker_field;
}

}  // namespace

Session::Session(OpenedProject opened) : document_(std::move(opened)) {
  if (!document_.runs().empty()) field_ = document_.runs().back().field;
  repair_selection();
  connect(&document_, &Document::corpus_replaced, this, &Session::repair_selection);
  // What was undone may be out of sight, in another recording or on another page.
  QUndoStack& history = document_.undo_stack();
  connect(&history, &QUndoStack::indexChanged, this, [this, &history, last = 0](int index) mutable {
    if (std::exchange(last, index) > index && history.canRedo())
      emit announced(tr("Undid %1.").arg(history.redoText().replace("&&", "&")));
  });
  connect(&document_, &Document::runs_changed, this, &Session::repair_selection);
}

void Session::catch_up(const std::function<void()>& then) {
  const Project& project = document_.project();
  importer_.start_first(tr("The project could not be read."), [this, then, path = project.path(),
                                                               revision = project.revision()](const Monitor& monitor) {
    monitor.report("Reading the project", 0);
    auto snapshot = std::make_shared<Snapshot>(Snapshot::read(Project::open(path), revision));
    return [this, then, snapshot](const QStringList&) { document_.adopt(*snapshot) ? then() : catch_up(then); };
  });
}

void Session::repair_selection() {
  if (field() == nullptr) field_ = likeliest_label(document_);
  if (run() == nullptr && !document_.runs().empty()) run_ = document_.runs().back().id;
  if (recording_ && recording() == nullptr) {
    recording_.reset();
    deck_.eject();
    emit recording_selected();
  }
}

const Field* Session::field() const {
  const auto found = std::ranges::find_if(corpus().fields, [&](const Field& item) { return item.id == field_; });
  return found == corpus().fields.end() ? nullptr : &*found;
}

void Session::select_field(FieldId id) {
  if (std::exchange(field_, id) != id) emit field_selected();
}

void Session::select_recording(RecordingId id) {
  const Recording* chosen = corpus().find(id);
  if (chosen == nullptr) return;
  chosen->has_audio() ? deck_.load(chosen->path, chosen->audio) : deck_.eject();
  if (std::exchange(recording_, id) != id) emit recording_selected();
}

void Session::select_run(RunId id) {
  if (std::exchange(run_, id) != id) emit run_selected();
}

void Session::select_cell(const std::optional<ClassPair>& cell) {
  if (std::exchange(cell_, cell) != cell) emit cell_selected();
}

void Session::set_playlist(Playlist playlist) {
  playlist_ = std::move(playlist);
  emit playlist_changed();
}

}  // namespace isogloss::ui
