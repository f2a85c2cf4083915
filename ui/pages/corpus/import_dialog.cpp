#include "ui/pages/corpus/import_dialog.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QStandardItemModel>
#include <QTabWidget>

#include "ui/base/qt_text.h"
#include "ui/pages/corpus/fit_columns.h"
#include "ui/style/text_table.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 16> kEncodings{{{"Unicode (UTF-8)", "UTF-8"},
                                                                          {"Western (Windows)", "windows-1252"},
                                                                          {"Western (Mac)", "macintosh"},
                                                                          {"Central European", "windows-1250"},
                                                                          {"Baltic", "windows-1257"},
                                                                          {"Cyrillic", "windows-1251"},
                                                                          {"Greek", "windows-1253"},
                                                                          {"Turkish", "windows-1254"},
                                                                          {"Hebrew", "windows-1255"},
                                                                          {"Arabic", "windows-1256"},
                                                                          {"Vietnamese", "windows-1258"},
                                                                          {"Chinese, simplified", "GB18030"},
                                                                          {"Chinese, traditional", "Big5"},
                                                                          {"Japanese", "Shift_JIS"},
                                                                          {"Korean", "windows-949"},
                                                                          {"Unicode (UTF-16)", "UTF-16LE"}}};

/// Each item's data is its heading. `none` is an item without one.
void offer_headings(QComboBox* combo, const QStringList& headings, const QString& chosen, const QString& none = {}) {
  combo->clear();
  if (!none.isEmpty()) combo->addItem(none, QString());
  for (const QString& heading : headings) combo->addItem(heading, heading);
  combo->setCurrentIndex(std::max(0, combo->findData(chosen)));
}

}  // namespace

ImportDialog::ImportDialog(Session& session, const std::optional<Path>& table, QWidget* parent)
    : QDialog(parent->window()),
      session_(&session),
      request_{.table = table},
      form_(new QFormLayout),
      summary_(make_paragraph(tr("Reading…"), "good")),
      tabs_(new QTabWidget),
      rows_(new QTableView),
      cells_(new QStandardItemModel(this)),
      keeps_rows_(new QCheckBox(tr("Keep rows without audio"))),
      replaces_(new QCheckBox(tr("Replace labels set by hand"))),
      accept_(make_button(tr("Import"), "confirm-import", {}, true)),
      previewer_(session.document().project().path()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(table ? tr("Import a table") : tr("Fields from names"));
  summary_->setObjectName("import-summary");
  keeps_rows_->setObjectName("keep-rows");
  keeps_rows_->setToolTip(tr("They can be labelled and mapped now, and are joined to their audio when you add it."));
  replaces_->setObjectName("replace-hand-labels");
  accept_->setDefault(true);
  QPushButton* cancel = make_button(tr("Cancel"), "cancel-import");
  QLabel* title = make_label(table ? path_text(table->filename()) : windowTitle(), "title");
  title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QBoxLayout* layout = column({title, summary_, Growing{row({make_choices(), Growing{make_tabs()}}, 12)},
                               row({keeps_rows_, replaces_, Stretch{}, cancel, accept_}, 12)},
                              10);
  if (!table) layout->insertLayout(1, make_pattern_row());
  set_page_layout(this, layout);
  keeps_rows_->hide();
  replaces_->hide();
  resize(1040, 600);

  connect(keeps_rows_, &QCheckBox::clicked, this, [this](bool keeps) {
    request_.options.keeps_rows = keeps;
    ask_for_preview();
  });
  connect(replaces_, &QCheckBox::clicked, this, [this](bool replaces) {
    request_.options.replaces_hand_labels = replaces;
    ask_for_preview();
  });
  connect(accept_, &QPushButton::clicked, this, &QDialog::accept);
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(&session, &QObject::destroyed, this, [this] { delete this; });
  ask_for_preview();
}

QLayout* ImportDialog::make_pattern_row() {
  const Corpus& corpus = session_->corpus();
  const auto guess = guess_speakers(corpus);
  request_.pattern = guess ? guess->pattern : "{folder}/*";
  QComboBox* pattern = make_combo("name-pattern", tr("Pattern"));
  pattern->setEditable(true);
  pattern->setCompleter(nullptr);
  pattern->addItems({"{folder}/*", "{speaker}/*", "{region}/{speaker}/*", "{speaker}_*", "{region}_{speaker}_*",
                     "{language}{number}"});
  pattern->setCurrentText(qt(request_.pattern));
  connect(pattern, &QComboBox::currentTextChanged, this, [this](const QString& text) {
    request_.pattern = text.toStdString();
    request_.columns = {};
    ask_for_preview();
  });
  const auto first = std::ranges::find_if(corpus.recordings, &Recording::has_audio);
  const QString example = first == corpus.recordings.end()
                              ? QString()
                              : tr("Your first recording is …/%1.").arg(path_text(first->path).section('/', -3));
  return column({pattern, make_paragraph(tr("Describe the end of the path: {name} makes a field, * skips text, # skips "
                                            "a number and / parts folders. %1")
                                             .arg(example),
                                         "muted")},
                4);
}

QComboBox* ImportDialog::add_choice(const QString& caption, const char* name,
                                    const std::function<void(const QString&)>& choose) {
  QComboBox* combo = make_combo(name, caption);
  form_->addRow(make_label(caption, "muted"), combo);
  connect(combo, &QComboBox::activated, this, [this, combo, choose] {
    choose(combo->currentData().toString());
    ask_for_preview();
  });
  return combo;
}

QWidget* ImportDialog::make_choices() {
  encoding_ = add_choice(tr("Encoding"), "import-encoding", [this](const QString& name) {
    request_.encoding = name.toStdString();
    request_.columns = {};
  });
  for (const auto& [caption, name] : kEncodings) encoding_->addItem(tr(caption), QString(name));
  sheet_ = add_choice(tr("Sheet"), "import-sheet", [this](const QString& name) {
    request_.sheet = name.toStdString();
    request_.columns = {};
  });
  file_ = add_choice(tr("Audio file"), "file-column",
                     [this](const QString& name) { request_.columns.file = name.toStdString(); });
  for (const FieldRole role : kFieldRoles) {
    const QString name = qt(role_name(role));
    roles_[role] = add_choice(name.left(1).toUpper() + name.mid(1), (role_name(role) + "-column").c_str(),
                              [this, role](const QString& heading) { choose_role(role, heading.toStdString()); });
  }
  roles_[FieldRole::Speaker]->setToolTip(tr("A speaker's recordings are never split between training and testing."));
  form_->setRowVisible(sheet_, false);
  form_->setRowVisible(encoding_, request_.table.has_value());
  form_->setRowVisible(file_, request_.table.has_value());
  QFrame* card = make_card(column({make_label(tr("Which column gives what"), "heading"), form_, Stretch{}}, 10));
  set_width(card, 290);
  return card;
}

QWidget* ImportDialog::make_tabs() {
  rows_->setModel(cells_);
  style_table(rows_, "import-rows");
  tabs_->setObjectName("import-tabs");
  tabs_->addTab(rows_, tr("Preview"));
  lists_ = {new TextTable("rows-without-audio", {tr("Row"), tr("It names")}),
            new TextTable("ambiguous-rows", {tr("Row"), tr("It names"), tr("Left out, because")}),
            new TextTable("audio-without-row", {tr("Recording")}),
            new TextTable("import-changes", {tr("Recording"), tr("Field"), tr("Now"), tr("To import"), tr("Outcome")})};
  for (TextTable* list : lists_) {
    list->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tabs_->setTabVisible(tabs_->addTab(list, {}), false);
  }
  return tabs_;
}

void ImportDialog::choose_role(FieldRole role, const std::string& heading) {
  std::erase_if(request_.columns.roles, [&](const auto& other) { return !heading.empty() && other.second == heading; });
  request_.columns.roles[role] = heading;
}

void ImportDialog::ask_for_preview() {
  accept_->setEnabled(false);
  previewing_.request([this, request = request_, number = ++previews_asked_](const std::stop_token&) {
    return [this, number, preview = std::make_shared<JoinPreview>(previewer_.preview(request))] {
      if (number == previews_asked_) show_preview(std::move(*preview));
    };
  });
}

void ImportDialog::show_choices(const JoinPreview& preview) {
  if (!preview.sheets.empty()) {
    offer_headings(sheet_, preview.sheets, preview.sheet);
    form_->setRowVisible(sheet_, preview.sheets.size() > 1);
    form_->setRowVisible(encoding_, false);
  }
  offer_headings(file_, preview.headings, qt(preview.columns.file));
  const Corpus& corpus = session_->corpus();
  for (const auto& [role, combo] : roles_) {
    const auto present = std::ranges::find(corpus.fields, corpus.field_for(role), &Field::id);
    offer_headings(combo, preview.headings, qt(preview.columns.heading_for(role)),
                   present == corpus.fields.end() ? tr("(none)") : tr("(still %1)").arg(qt(present->name)));
  }
  keeps_rows_->setChecked(preview.keeps_rows);
  keeps_rows_->setVisible(!preview.rows_without_audio.empty());
  replaces_->setVisible(preview.hand_labels > 0 || replaces_->isChecked());
}

void ImportDialog::show_preview(JoinPreview preview) {
  show_choices(preview);
  summary_->setText(preview.problem.isEmpty() ? preview.summary : preview.problem);
  set_role(summary_, preview.is_complete ? "good" : "warning");
  accept_->setEnabled(preview.has_effect);

  cells_->clear();
  cells_->setHorizontalHeaderLabels(QStringList{tr("Joined to")} + preview.headings);
  for (const QStringList& line : preview.rows) {
    QList<QStandardItem*> items;
    for (const QString& text : line) items << new QStandardItem(text);
    items.front()->setForeground(colours().accent);
    cells_->appendRow(items);
  }
  rows_->setColumnHidden(0, !request_.table);
  fit_columns(rows_);

  const std::array lists{std::pair(tr("Rows without audio"), &preview.rows_without_audio),
                         std::pair(tr("Ambiguous"), &preview.ambiguous_rows),
                         std::pair(request_.table ? tr("Audio without a row") : tr("Names that do not fit"),
                                   &preview.recordings_without_row),
                         std::pair(tr("Differences"), &preview.changes)};
  for (std::size_t index = 0; index < lists.size(); ++index) {
    const auto& [caption, lines] = lists.at(index);
    tabs_->setTabText(to_row(index + 1), QString("%1 (%2)").arg(caption).arg(lines->size()));
    tabs_->setTabVisible(to_row(index + 1), !lines->empty());
    lists_[index]->set_rows(std::move(*lines));
  }
}

}  // namespace isogloss::ui
