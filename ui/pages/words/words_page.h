#pragma once

#include <QWidget>

#include "ui/session/session.h"

namespace isogloss::ui {

/// The same word in every mouth: aligns or finds it, shows it by class, and measures what differs.
class WordsPage : public QWidget {
  Q_OBJECT

 public:
  explicit WordsPage(Session& session);

 signals:
  /// To hear nothing but the intervals with that text.
  void training_wanted(const std::string& tier, const std::string& text);
};

}  // namespace isogloss::ui
