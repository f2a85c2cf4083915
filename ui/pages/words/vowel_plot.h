#pragma once

#include "core/jobs/vowel_space.h"
#include "ui/plots/themed_plot.h"

namespace isogloss::ui {

/// Each class's vowels as phoneticians draw them: front to the left and close at the top.
class VowelPlot : public ThemedPlot {
  Q_OBJECT

 public:
  VowelPlot();

  void show_vowels(VowelSpace space);
  QSize figure_size() const override { return {620, 520}; }

 signals:
  void vowel_clicked(const QString& text);

 private:
  void draw_content() final;
  Sheet numbers() const override { return space_.numbers(); }
  void draw_class(std::size_t group);
  /// Its name, at the centre of the classes' places.
  void draw_vowel(std::span<const ClassVowel> of_classes);

  VowelSpace space_;
};

}  // namespace isogloss::ui
