#include "ui/last_place.h"

#include <QTimer>

#include "ui/session/project_files.h"

namespace isogloss::ui {
namespace {

qlonglong id_of(const auto* item) { return item == nullptr ? 0 : number(item->id); }

QVariantMap describe_place(Workbench& workbench) {
  Session& session = workbench.session();
  const TimeSpan selection = session.deck().selection();
  return {{"page", static_cast<int>(workbench.page())},
          {"field", id_of(session.field())},
          {"run", id_of(session.run())},
          {"recording", id_of(session.recording())},
          {"start", static_cast<qlonglong>(selection.start.count())},
          {"end", static_cast<qlonglong>(selection.end.count())}};
}

void go_to_place(Workbench& workbench, const QVariantMap& place) {
  Session& session = workbench.session();
  const auto at = [&](const char* name) { return place.value(name).toLongLong(); };
  const FieldId field{at("field")};
  if (std::ranges::count(session.corpus().fields, field, &Field::id) > 0) session.select_field(field);
  if (session.document().find_run(RunId{at("run")}) != nullptr) session.select_run(RunId{at("run")});
  session.select_recording(RecordingId{at("recording")});
  const bool is_page = at("page") >= 0 && at("page") < workbench.page_actions().size();
  workbench.show_page(is_page ? static_cast<Page>(at("page")) : Page::Corpus);
  session.deck().select({Ticks{at("start")}, Ticks{at("end")}});
}

}  // namespace

void restore_last_place(Workbench& workbench) {
  Session& session = workbench.session();
  const Path project = session.document().project().path();
  go_to_place(workbench, recall_view(project, "place").toMap());

  // Settings reach the disk within moments, so the place outlasts a crash.
  const auto note = [&workbench, project] { remember_view(project, "place", describe_place(workbench)); };
  QObject::connect(&workbench, &Workbench::page_shown, &session, note);
  for (const auto signal : {&Session::field_selected, &Session::run_selected, &Session::recording_selected})
    QObject::connect(&session, signal, &session, note);
  // A drag moves the selection many times a second.
  auto* pause = new QTimer(&session);
  pause->setSingleShot(true);
  QObject::connect(pause, &QTimer::timeout, &session, note);
  QObject::connect(&session.deck(), &Deck::selection_changed, pause, [pause] { pause->start(500); });
}

}  // namespace isogloss::ui
