#include "ui/session/session.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/jobs/cohort.h"

namespace isogloss::ui {
namespace {

/// The first field that sounds like an accent, else the first with a few classes of several speakers.
std::optional<FieldId> likeliest_label(const Corpus& corpus) {
  const auto promise = [&](const Field& field) {
    if (field.id == corpus.speaker_field) return 0;
    const std::string name = fold_case(field.name);
    const std::array words{"accent", "dialect", "language", "region", "locale"};
    if (std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; })) return 3;
    const auto sizes = class_sizes(corpus, field.id);
    return sizes.size() >= 2 && sizes[1].speakers >= kFewestSpeakersPerClass ? 2 : 1;
  };
  if (corpus.fields.empty()) return std::nullopt;
  return std::ranges::max(corpus.fields, {}, promise).id;
}

}  // namespace

Session::Session(Project project) : document_(std::move(project)) {
  if (!document_.runs().empty()) field_ = document_.runs().back().field;
  repair_selection();
  connect(&document_, &Document::corpus_replaced, this, &Session::repair_selection);
  connect(&document_, &Document::runs_changed, this, &Session::repair_selection);
}

void Session::repair_selection() {
  if (field() == nullptr) field_ = likeliest_label(corpus());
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
  deck_.load(chosen->path, chosen->audio);
  if (std::exchange(recording_, id) != id) emit recording_selected();
}

void Session::select_run(RunId id) {
  if (std::exchange(run_, id) != id) emit run_selected();
}

void Session::set_playlist(Playlist playlist) {
  playlist_ = std::move(playlist);
  emit playlist_changed();
}

}  // namespace isogloss::ui
