#include "ui/session/speaker_question.h"

#include <QMessageBox>

#include "core/jobs/name_fields.h"
#include "core/project/setting_store.h"
#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

/// Holds the pattern that the user has turned down.
const std::string kRefusedSpeakers = "refused-speaker-pattern";

/// A field of that name may hold something else, and so is left alone.
bool take_speakers_from_names(Document& document, const std::string& pattern) {
  const auto field = document.add_field_named_like("speaker");
  if (!field) return false;
  const NameTable names = read_names(document.corpus(), pattern);
  const Signature signature = Signature::now("file names");
  std::vector<LabelEdit> edits;
  edits.reserve(names.recordings.size());
  for (std::size_t index = 0; index < names.recordings.size(); ++index)
    edits.push_back(
        {names.recordings[index]->id, *field, Label{names.table.rows[index].cells[1], LabelSource::Table, signature}});
  if (!document.attempt([&] { document.apply_labels(edits); })) return false;
  document.set_field_role(FieldRole::Speaker, field);
  return document.corpus().speaker_field.has_value();
}

}  // namespace

void confirm_speakers(Session& session, QWidget* parent, const std::function<void()>& go_on) {
  Document& document = session.document();
  auto guess = guess_speakers(document.corpus());
  document.attempt([&] {
    if (guess && load_setting(document.project(), kRefusedSpeakers) == guess->pattern) guess.reset();
  });
  if (!guess) return go_on();
  const std::string pattern = guess->pattern;
  QMessageBox* box =
      confirm(parent, QObject::tr("Were some people recorded more than once?"),
              qt(guess->evidence) + "\n\n" +
                  QObject::tr("If one person is heard in both training and testing, the scores come out too high. If "
                              "the names mean something else, cancel and choose the speaker on the Corpus page."),
              QObject::tr("Yes, these are the speakers"), [&document, pattern, go_on] {
                if (take_speakers_from_names(document, pattern)) go_on();
              });
  QPushButton* refuse = box->addButton(QObject::tr("No, all are different people"), QMessageBox::NoRole);
  refuse->setObjectName("all-different");
  QObject::connect(refuse, &QPushButton::clicked, parent, [&document, pattern, go_on] {
    document.attempt([&] { save_setting(document.project(), kRefusedSpeakers, pattern); });
    go_on();
  });
}

}  // namespace isogloss::ui
