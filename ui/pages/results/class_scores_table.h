#pragma once

#include "core/project/run.h"
#include "ui/style/text_table.h"

namespace isogloss::ui {

/// Each class's precision, recall and F1, with their intervals and baselines.
class ClassScoresTable : public TextTable {
  Q_OBJECT

 public:
  ClassScoresTable();
  void show_scores(const Run& run);
};

}  // namespace isogloss::ui
