#include "ui/pages/map/places_panel.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <set>

#include "core/base/text.h"
#include "ui/base/qt_text.h"
#include "ui/session/choosers.h"
#include "ui/style/file_dialogs.h"
#include "ui/style/text_table.h"
#include "ui/style/widgets.h"

namespace isogloss::ui {

void choose_place_fields(QWidget* parent, Session& session) {
  auto* dialog = new QDialog(parent->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Where speakers are from"));
  auto* form = new QFormLayout;
  std::vector<std::pair<FieldRole, QComboBox*>> choosers;
  for (const auto& [role, title] : {std::pair(FieldRole::Place, QObject::tr("Place")),
                                    {FieldRole::State, QObject::tr("State")},
                                    {FieldRole::Country, QObject::tr("Country")},
                                    {FieldRole::Latitude, QObject::tr("Latitude")},
                                    {FieldRole::Longitude, QObject::tr("Longitude")}}) {
    choosers.emplace_back(role, make_combo(("map-role-" + role_name(role)).c_str(), title));
    form->addRow(title, choosers.back().second);
  }
  const auto refresh = [&session, choosers] {
    for (const auto& [role, combo] : choosers)
      fill_with_fields(combo, session.corpus(), session.corpus().field_for(role), QObject::tr("none"));
  };
  refresh();
  for (const auto& chooser : choosers) {
    QObject::connect(chooser.second, &QComboBox::activated, dialog, [&session, chooser, refresh] {
      session.document().set_field_role(chooser.first, current_field(chooser.second));
      refresh();
    });
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  set_page_layout(dialog, column({make_label(QObject::tr("Coordinates are used where a speaker has them."), "muted"),
                                  form, buttons}));
  dialog->open();
}

QString describe_location(const Location& location) {
  QString name = qt(location.name);
  if (location.precision == PlacePrecision::Exact)
    name = QString("%1, %2").arg(location.position.latitude, 0, 'f', 3).arg(location.position.longitude, 0, 'f', 3);
  return ((name.isEmpty() ? name : name + ". ") + qt(location.doubt)).trimmed();
}

PlacesPanel::PlacesPanel(Session& session, Geography& geography)
    : session_(&session),
      geography_(&geography),
      summary_(make_paragraph({}, "muted")),
      table_(new TextTable("places", {tr("Place"), tr("Speakers"), tr("Found")})),
      details_(make_paragraph()),
      alternatives_(make_combo("place-alternatives", tr("Places that it could be"))),
      pin_(make_button(tr("Pin on the map"), "pin-place")),
      unpin_(make_button(tr("Unpin"), "unpin-place")) {
  summary_->setObjectName("places-summary");
  table_->setAccessibleName(tr("Places"));
  QHeaderView* header = table_->horizontalHeader();
  header->setStretchLastSection(false);
  header->setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("Speakers")) + 36);
  header->setSectionResizeMode(QHeaderView::Fixed);
  header->setSectionResizeMode(0, QHeaderView::Stretch);
  QPushButton* fields = make_button(tr("Fields…"), "place-fields");
  QPushButton* gazetteer = make_button(tr("Import a gazetteer…"), "import-gazetteer");
  gazetteer->setToolTip(tr("A table of your own places, with the columns name, latitude and longitude."));
  setLayout(column({row({fields, Growing{gazetteer}}, 6), summary_, Growing{table_}, details_, alternatives_,
                    row({Growing{pin_}, unpin_}, 6)}));

  connect(fields, &QPushButton::clicked, this, [this] { choose_place_fields(this, *session_); });
  connect(gazetteer, &QPushButton::clicked, this, &PlacesPanel::import_gazetteer);
  connect(table_, &TextTable::row_chosen, this, [this](int line) {
    chosen_ = rows_[to_index(line)]->text;
    show_chosen();
    emit place_chosen(rows_[to_index(line)]->location);
  });
  connect(alternatives_, &QComboBox::activated, this, [this](int index) {
    if (index > 0) geography_->set_pin(chosen_, find_chosen()->location.alternatives.at(to_index(index - 1)).position);
  });
  connect(pin_, &QPushButton::clicked, this, &PlacesPanel::pinning_wanted);
  connect(unpin_, &QPushButton::clicked, this, [this] { geography_->set_pin(chosen_, std::nullopt); });
  connect(&geography, &Geography::placed, this, &PlacesPanel::refresh);
}

void PlacesPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void PlacesPanel::refresh() {
  if (!isVisible() || std::exchange(shown_, geography_->placements()) == geography_->placements()) return;
  const auto is_pinned = [this](const CorpusPlace& place) {
    return geography_->own_places().pins.contains(place.text);
  };
  const std::array words{tr("at coordinates or pins"), tr("at their town"), tr("in their state"),
                         tr("in their country"), tr("not placed")};
  const std::array found{tr("pinned"), tr("town"), tr("state"), tr("country"), tr("no")};
  std::array<std::size_t, 5> counts{};
  rows_.clear();
  for (const CorpusPlace& place : shown_->places) {
    counts.at(static_cast<std::size_t>(place.location.precision)) += place.speakers;
    if (place.location.precision != PlacePrecision::Exact || is_pinned(place)) rows_.push_back(&place);
  }
  QStringList parts;
  for (std::size_t precision = 0; precision < counts.size(); ++precision) {
    if (counts.at(precision) > 0) parts << QString("%1 %2").arg(counts.at(precision)).arg(words.at(precision));
  }
  summary_->setText(parts.empty() ? tr("No speaker has a place.") : tr("Speakers: %1.").arg(parts.join(", ")));

  std::ranges::stable_sort(rows_, std::greater(), [](const CorpusPlace* place) {
    return std::tuple(place->location.precision, !place->location.doubt.empty(), place->speakers);
  });
  std::vector<QStringList> lines;
  lines.reserve(rows_.size());
  for (const CorpusPlace* place : rows_) {
    const Location& location = place->location;
    lines.push_back({qt(place->text), QString::number(place->speakers),
                     found.at(static_cast<std::size_t>(location.precision)) +
                         (location.is_precise() && !location.doubt.empty() ? "?" : "")});
  }
  table_->set_rows(std::move(lines));
  show_chosen();
  // A click on the map must not move a place that is no longer marked in the list.
  const auto chosen = std::ranges::find(rows_, find_chosen());
  if (chosen != rows_.end()) table_->selectRow(static_cast<int>(chosen - rows_.begin()));
}

const CorpusPlace* PlacesPanel::find_chosen() const {
  const auto place = std::ranges::find(rows_, chosen_, &CorpusPlace::text);
  return place == rows_.end() ? nullptr : *place;
}

void PlacesPanel::show_chosen() {
  const CorpusPlace* place = find_chosen();
  details_->setText(place == nullptr ? tr("Choose a place to check or correct it.")
                                     : describe_location(place->location));
  alternatives_->clear();
  if (place != nullptr) {
    alternatives_->addItem(tr("It is really…"));
    for (const auto& [name, position] : place->location.alternatives)
      alternatives_->addItem(
          QString("%1 (%2, %3)")
              .arg(qt(name), QString::number(position.latitude, 'f', 1), QString::number(position.longitude, 'f', 1)));
  }
  alternatives_->setVisible(alternatives_->count() > 1);
  pin_->setEnabled(place != nullptr);
  unpin_->setEnabled(geography_->own_places().pins.contains(chosen_));
}

void PlacesPanel::import_gazetteer() {
  const Path file = choose_file(this, tr("Import a gazetteer"), tr("Tables (*.csv *.tsv *.txt *.xlsx *.ods)"));
  if (file.empty()) return;
  session_->importer().start(tr("The gazetteer was not imported."), [this, file](const Monitor&) {
    return [this, towns = read_gazetteer(file)](const QStringList&) {
      // A corrected gazetteer takes the place of its earlier rows.
      std::set<std::pair<std::string, std::string>> names;
      for (const OwnTown& town : towns) names.emplace(town.name, town.area);
      OwnPlaces places = geography_->own_places();
      std::erase_if(places.towns, [&](const OwnTown& town) { return names.contains({town.name, town.area}); });
      places.towns.insert(places.towns.end(), towns.begin(), towns.end());
      geography_->set_own_places(places, tr("importing a gazetteer"));
      emit session_->announced(tr("The gazetteer has %1.").arg(qt(count_of(towns.size(), "place"))));
    };
  });
}

}  // namespace isogloss::ui
