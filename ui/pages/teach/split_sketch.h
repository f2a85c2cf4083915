#pragma once

#include <QWidget>

namespace isogloss::ui {

/// A diagram of how five speakers' chunks are dealt to training and test.
class SplitSketch : public QWidget {
  Q_OBJECT

 public:
  explicit SplitSketch(bool is_by_speaker);
  QSize minimumSizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  bool is_by_speaker_;
};

}  // namespace isogloss::ui
