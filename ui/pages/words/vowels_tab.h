#pragma once

#include <QWidget>

#include "core/jobs/vowel_space.h"
#include "ui/session/session.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace isogloss::ui {

class VowelPlot;

/// Measures every class's vowels, and plots those that are chosen.
class VowelsTab : public QWidget {
  Q_OBJECT

 public:
  explicit VowelsTab(Session& session);

 signals:
  void text_wanted(const QString& tier, const QString& text);

 private:
  QWidget* make_results();
  void measure();
  void show_chosen();

  Session* session_;
  QComboBox* tier_;
  QComboBox* first_;
  QComboBox* second_;
  QLineEdit* texts_;
  QLabel* warnings_;
  QStackedWidget* views_;
  VowelPlot* plot_;
  VowelSpace space_;
  QString measured_tier_;
};

}  // namespace isogloss::ui
