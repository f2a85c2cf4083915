#pragma once

#include "core/eval/evaluation.h"
#include "ui/style/text_table.h"

namespace isogloss::ui {

/// Each class's precision, recall and F1, with their intervals and baselines.
class ClassScoresTable : public TextTable {
  Q_OBJECT

 public:
  ClassScoresTable();
  void show_scores(const std::vector<std::string>& classes, const Evaluation& result);
};

}  // namespace isogloss::ui
