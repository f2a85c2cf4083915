#include "ui/pages/map/regions_panel.h"

#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>

#include "core/base/text.h"
#include "core/geo/region_files.h"
#include "ui/base/qt_text.h"
#include "ui/pages/map/label_sets.h"
#include "ui/session/choosers.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

RegionsPanel::RegionsPanel(Session& session, Geography& geography)
    : session_(&session),
      geography_(&geography),
      field_(geography.first_field_with_regions()),
      fields_(make_combo("region-field", tr("The field that the regions label"))),
      table_(new TextTable("regions", {tr("Region"), tr("Speakers")})),
      advice_(make_paragraph({}, "muted")),
      overrides_(make_paragraph({}, "muted")),
      drop_overrides_(make_button(tr("Label them by region too"), "drop-overrides")) {
  table_->setAccessibleName(tr("Regions"));
  QHeaderView* header = table_->horizontalHeader();
  header->setStretchLastSection(false);
  header->setSectionResizeMode(QHeaderView::Fixed);
  header->resizeSection(1, fontMetrics().horizontalAdvance(tr("Speakers")) + 44);
  header->setSectionResizeMode(0, QHeaderView::Stretch);
  QPushButton* add = make_button(tr("Add regions"), "add-regions", "add");
  add->setMenu(new QMenu(add));
  connect(add->menu(), &QMenu::aboutToShow, this, [this, add] { fill_add_menu(add->menu()); });
  QPushButton* rename = make_button(tr("Rename…"), "rename-region");
  QPushButton* remove = make_button(tr("Delete"), "delete-region");
  QPushButton* save = make_button(tr("Export…"), "export-regions");
  row_buttons_ = make_panel(row({rename, remove, Stretch{}, save}, 6));
  setLayout(column({row({make_label(tr("They label")), Growing{fields_}}), add, Growing{table_}, row_buttons_, advice_,
                    overrides_, drop_overrides_}));

  connect(rename, &QPushButton::clicked, this, &RegionsPanel::rename);
  connect(table_, &QTableView::doubleClicked, this, &RegionsPanel::rename);
  connect(remove, &QPushButton::clicked, this, &RegionsPanel::remove);
  connect(save, &QPushButton::clicked, this, [this] {
    save_file_as(this, tr("Regions"), tr("GeoJSON (*.geojson);;KML (*.kml)"),
                 [this](const Path& file) { write_regions(file, regions()); });
  });
  connect(drop_overrides_, &QPushButton::clicked, this, [this] { geography_->drop_overrides(*field_); });
  connect(fields_, &QComboBox::activated, this, [this] { choose_field(current_field(fields_)); });
  connect(&session, &Session::field_selected, this, [this] {
    if (!geography_->regions(session_->field()->id).empty()) choose_field(session_->field()->id);
  });
  connect(&session.document(), &Document::labels_changed, this, &RegionsPanel::refresh);
  connect(&geography, &Geography::regions_changed, this, &RegionsPanel::refresh);
  connect(&geography, &Geography::placed, this, &RegionsPanel::refresh);
}

void RegionsPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void RegionsPanel::fill_add_menu(QMenu* menu) {
  menu->clear();
  menu->addAction(tr("Draw one"), this, &RegionsPanel::drawing_wanted);
  if (const Field* source = session_->field()) {
    menu->addAction(tr("Propose them from the labels in “%1”").arg(plain_caption(qt(source->name))), this,
                    [this, chosen = *source] { propose(chosen); });
  }
  menu->addSeparator();
  for (const auto& [kind, title, name] :
       {std::tuple(ReadyMade::CensusRegions, tr("US census regions"), tr("census region")),
        std::tuple(ReadyMade::Countries, tr("Countries"), tr("country on the map")),
        std::tuple(ReadyMade::Continents, tr("Continents"), tr("continent"))}) {
    menu->addAction(title, this, [this, chosen = kind, new_name = name] {
      replace_regions(regions().empty() ? field_ : std::nullopt, new_name,
                      [chosen, placements = geography_->placements()](const Monitor&) {
                        return ready_made_regions_for(chosen, *placements);
                      });
    });
  }
  menu->addSeparator();
  menu->addAction(tr("Import GeoJSON or KML…"), this, [this] {
    const Path file = choose_file(this, tr("Import regions"), tr("Regions (*.geojson *.json *.kml)"));
    if (file.empty()) return;
    replace_regions(regions().empty() ? field_ : std::nullopt, path_text(file.stem()),
                    [file](const Monitor&) { return read_regions(file); });
  });
}

void RegionsPanel::choose_field(std::optional<FieldId> field) {
  if (std::exchange(field_, field) == field) return;
  refresh();
  emit field_changed();
  if (field) session_->select_field(*field);
}

void RegionsPanel::refresh() {
  if (!isVisible()) return;
  const Corpus& corpus = session_->corpus();
  fill_with_fields(fields_, corpus, field_, tr("a new field"));
  std::map<std::string_view, std::size_t> counts;
  std::size_t overridden = 0;
  std::size_t vague = 0;
  for (const PlacedSpeaker& speaker : geography_->placements()->speakers) {
    const Recording* recording = corpus.find(speaker.recordings.front());
    if (recording == nullptr || regions().empty()) continue;
    ++counts[recording->value(*field_)];
    const auto label = recording->labels.find(*field_);
    if (label != recording->labels.end()) {
      overridden += label->second.source == LabelSource::Polygon ? 0 : 1;
    } else {
      vague += geography_->placements()->location_of(speaker).is_precise() ? 0U : 1U;
    }
  }
  std::vector<QStringList> rows;
  rows.reserve(regions().size());
  for (const MapRegion& region : regions()) rows.push_back({qt(region.name), QString::number(counts[region.name])});
  const int current = std::clamp(table_->current_row(), 0, std::max(0, to_row(rows.size()) - 1));
  table_->set_rows(std::move(rows));
  table_->selectRow(current);
  row_buttons_->setEnabled(!regions().empty());
  QString advice = tr("%1 in no region.").arg(qt(count_of(counts[""], "speaker")));
  if (vague > 0)
    advice += " " + tr("For %1 of them only a state or country is known, and no region holds it whole.").arg(vague);
  advice_->setText(regions().empty()
                       ? tr("Speakers take the label of the region that they come from, unless you give them another.")
                       : advice);
  overrides_->setText(
      tr("%1 with a label from a person or a table, which stays.").arg(qt(count_of(overridden, "speaker"))));
  overrides_->setVisible(overridden > 0);
  drop_overrides_->setVisible(overridden > 0);
}

void RegionsPanel::ask_for_name(const QString& title, const QString& name,
                                const std::function<void(const std::string&)>& work) {
  auto* dialog = new QDialog(window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  QComboBox* names = make_combo("region-name", tr("The region's name"));
  names->setEditable(true);
  names->completer()->setCompletionMode(QCompleter::PopupCompletion);
  for (const MapRegion& region : regions()) names->addItem(qt(region.name));
  offer_label_sets(names);
  names->setEditText(name);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  set_page_layout(dialog,
                  column({make_label(tr("Type a name or pick one. Regions of one name join.")), names, buttons}));
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  const auto finish = [dialog, names, work] {
    const std::string chosen = tidy_text(names->currentText().toStdString());
    if (chosen.empty() || !dialog->isVisible()) return;
    dialog->accept();
    work(chosen);
  };
  connect(buttons, &QDialogButtonBox::accepted, dialog, finish);
  // While completions are shown, Enter does not reach the dialog.
  connect(names->lineEdit(), &QLineEdit::returnPressed, dialog, finish, Qt::QueuedConnection);
  dialog->open();
}

void RegionsPanel::add_drawn(const Ring& ring) {
  ask_for_name(tr("New region"), {}, [this, ring](const std::string& name) {
    edit(tr("drawing “%1”").arg(qt(name)), [&] { return add_to_region(regions(), name, {{ring}}); });
  });
}

void RegionsPanel::rename() {
  if (table_->current_row() < 0) return;
  const std::string from = regions().at(to_index(table_->current_row())).name;
  ask_for_name(tr("Rename region"), qt(from), [this, from](const std::string& to) {
    edit(tr("renaming “%1” to “%2”").arg(qt(from), qt(to)), [&] {
      std::vector<MapRegion> renamed = regions();
      for (MapRegion& region : renamed) region.name = region.name == from ? to : region.name;
      return mend_regions(renamed);
    });
  });
}

void RegionsPanel::remove() {
  if (table_->current_row() < 0) return;
  std::vector<MapRegion> rest = regions();
  const auto removed = rest.begin() + table_->current_row();
  const QString description = tr("deleting “%1”").arg(qt(removed->name));
  rest.erase(removed);
  adopt(field_, {}, description, rest);
}

void RegionsPanel::edit(const QString& description, const std::function<std::vector<MapRegion>()>& change) {
  session_->document().attempt([&] { adopt(field_, tr("region"), description, change()); });
}

void RegionsPanel::propose(const Field& source) {
  const Placements& placements = *geography_->placements();
  const std::vector<LabelledPoint> towns = labelled_towns(session_->corpus(), placements, source.id);
  // Where all have a label, the regions would change nothing, so they get a field of their own.
  const auto precise = std::ranges::count_if(
      placements.speakers, [&](const auto& speaker) { return placements.location_of(speaker).is_precise(); });
  replace_regions(std::ssize(towns) < precise ? std::optional(source.id) : std::nullopt,
                  tr("%1 by region").arg(qt(source.name)),
                  [towns, others = placements.positions()](const Monitor& monitor) {
                    return propose_regions(towns, others, monitor);
                  });
}

void RegionsPanel::replace_regions(std::optional<FieldId> field, const QString& new_name,
                                   const std::function<std::vector<MapRegion>(const Monitor&)>& make) {
  session_->importer().start(tr("No regions were added."), [this, field, new_name, make](const Monitor& monitor) {
    return [this, field, new_name, made = make(monitor)](const QStringList&) {
      adopt(field, new_name, tr("adding %1").arg(qt(count_of(made.size(), "region"))), made);
    };
  });
}

void RegionsPanel::adopt(std::optional<FieldId> field, const QString& new_name, const QString& description,
                         const std::vector<MapRegion>& regions) {
  if (!field) field = session_->document().add_field_named_like(new_name);
  if (!field) return;
  choose_field(field);
  session_->select_field(*field);
  geography_->set_regions(*field, regions, description);
}

}  // namespace isogloss::ui
