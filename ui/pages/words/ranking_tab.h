#pragma once

#include <QWidget>

#include "core/jobs/word_ranking.h"
#include "ui/pages/words/word_choosers.h"

class QLabel;
class QStackedWidget;

namespace isogloss::ui {

class TextTable;

/// Which words tell two classes apart.
class RankingTab : public QWidget {
  Q_OBJECT

 public:
  RankingTab(Session& session, ListenerChooser* listener);

 signals:
  void text_wanted(const QString& tier, const QString& text);

 private:
  QWidget* make_results();
  void rank(const FrameRequest& frames);
  void show_ranking(const QStringList& warnings);

  Session* session_;
  QComboBox* tier_;
  QComboBox* first_;
  QComboBox* second_;
  QStackedWidget* views_;
  QLabel* verdict_;
  TextTable* table_;
  WordRanking ranking_;
  QString ranked_tier_;
};

}  // namespace isogloss::ui
