#pragma once

#include <QWidget>

#include "ui/map/geography.h"
#include "ui/session/session.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace isogloss::ui {

class TextTable;

/// Asks which fields hold places and coordinates.
void choose_place_fields(QWidget* parent, Session& session);

/// "Jasper, Alabama, United States", and any doubt about it.
QString describe_location(const Location& location);

/// How well each place was found, the doubtful ones first, and the means to correct them.
class PlacesPanel : public QWidget {
  Q_OBJECT

 public:
  PlacesPanel(Session& session, Geography& geography);

  /// Empty if no row is chosen, or the panel is hidden.
  std::string chosen_place() const { return isVisible() ? chosen_ : std::string(); }

 signals:
  void place_chosen(const isogloss::Location& location);
  void pinning_wanted();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  void show_chosen();
  const CorpusPlace* find_chosen() const;
  void import_gazetteer();

  Session* session_;
  Geography* geography_;
  QLabel* summary_;
  TextTable* table_;
  QLabel* details_;
  QComboBox* alternatives_;
  QPushButton* pin_;
  QPushButton* unpin_;
  std::shared_ptr<const Placements> shown_;
  std::vector<const CorpusPlace*> rows_;
  std::string chosen_;
};

}  // namespace isogloss::ui
