#include "ui/pages/corpus/label_panel.h"

#include <QLineEdit>
#include <QMenu>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/session/choosers.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

LabelPanel::LabelPanel(Session& session)
    : session_(&session),
      classes_(new ClassList(session)),
      prompt_(make_label({}, "muted")),
      value_(make_value_chooser(session, "corpus-label",
                                [this](const QString& value) {
                                  if (!value.trimmed().isEmpty()) emit label_entered(value);
                                })),
      speaker_(make_combo("speaker-field", tr("Speaker field"))) {
  value_->lineEdit()->setPlaceholderText(tr("Type a label, then Enter"));
  speaker_->setToolTip(tr("A speaker's recordings are never split between training and testing."));
  connect(speaker_, &QComboBox::activated, this,
          [this] { session_->document().set_field_role(FieldRole::Speaker, current_field(speaker_)); });

  with_field_ = make_panel(
      column({row({Growing{make_field_chooser(session, "corpus-field")}, make_field_menu()}, 6), Growing{classes_},
              prompt_, value_, make_label(tr("The speaker is named by"), "muted"), speaker_},
             6));
  QPushButton* first_field = make_button(tr("Add a field…"), "first-field", "add");
  connect(first_field, &QPushButton::clicked, this, &LabelPanel::add_field);
  without_field_ = make_panel(column(
      {make_paragraph(tr("Labels live in fields, such as “region” or “country”. Add one, or import a table."), "muted"),
       first_field, Stretch{}}));
  setLayout(column(
      {make_card(column({make_label(tr("Labels"), "heading"), Growing{with_field_}, Growing{without_field_}}))}));
  set_width(this, 264);

  connect(&session.document(), &Document::labels_changed, this, &LabelPanel::refresh);
  refresh();
  set_selected_count(0);
}

QWidget* LabelPanel::make_field_menu() {
  auto* menu = new QMenu(this);
  menu->addAction(tr("Add a field…"), this, &LabelPanel::add_field);
  menu->addAction(tr("Rename this field…"), this, [this] {
    const Field field = *session_->field();
    ask_for_text(this, tr("Rename the field"), tr("New name"), qt(field.name),
                 [this, field](const QString& name) { session_->document().rename_field(field.id, name); });
  });
  menu->addAction(tr("Remove this field…"), this,
                  [this] {
                    const Field field = *session_->field();
                    confirm(this, tr("Remove “%1” and all its labels?").arg(qt(field.name)),
                            tr("Undo brings it back while the project is open, and a backup after that."), tr("Remove"),
                            [this, field] { session_->document().remove_field(field.id); });
                  })
      ->setObjectName("remove-field");
  QMenu* roles = menu->addMenu(tr("This field gives the"));
  connect(roles, &QMenu::aboutToShow, this, [this, roles] {
    roles->clear();
    const FieldId field = session_->field()->id;
    for (const FieldRole role : kFieldRoles) {
      QAction* action = roles->addAction(qt(role_name(role)), this, [this, role, field](bool gives) {
        session_->document().set_field_role(role, gives ? std::optional(field) : std::nullopt);
      });
      action->setCheckable(true);
      action->setChecked(session_->corpus().field_for(role) == field);
    }
  });
  QToolButton* button = make_tool_button(new QAction(icon("more"), tr("Fields"), this));
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

void LabelPanel::add_field() {
  ask_for_text(this, tr("Add a field"), tr("Name, such as “region”"), {}, [this](const QString& name) {
    if (const auto field = session_->document().add_field(name)) session_->select_field(*field);
  });
}

void LabelPanel::refresh() {
  with_field_->setVisible(session_->field() != nullptr);
  without_field_->setVisible(session_->field() == nullptr);
  fill_with_fields(speaker_, session_->corpus(), session_->corpus().speaker_field, tr("(each recording is a speaker)"));
}

void LabelPanel::set_selected_count(std::size_t count) {
  prompt_->setText(count == 0 ? tr("Select recordings to label them")
                              : tr("Label %1 (L, or a number)").arg(qt(count_of(count, "recording"))));
  value_->setEnabled(count > 0);
}

void LabelPanel::focus_value() { value_->setFocus(); }

}  // namespace isogloss::ui
