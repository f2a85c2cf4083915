#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <cstdint>

namespace isogloss::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

struct Colours {
  QColor window;
  QColor surface;
  QColor line;
  QColor border;
  QColor text;
  QColor muted;
  QColor faint;
  QColor accent;
  QColor on_accent;
  QColor tint;
  QColor selection;
  QColor warning;
  QColor warning_tint;
};

const Colours& colours();

/// While this lives, `colours` gives the light ones and `drawing_font` the usual size, as figures for print need.
class PrintColours {
 public:
  PrintColours();
  PrintColours(const PrintColours&) = delete;
  PrintColours& operator=(const PrintColours&) = delete;
  ~PrintColours();

 private:
  const Colours* screen_;
  double screen_scale_;
};

/// Widgets learn of a new theme through QEvent::PaletteChange.
void apply_theme(Theme theme);
void apply_saved_theme();
Theme saved_theme();

/// 1, or more in a presentation.
double type_scale();
/// Widgets learn of it through QEvent::FontChange.
void set_type_scale(double scale);
/// For the lettering of plots and maps.
QFont drawing_font();

/// From a palette that readers with any colour vision can tell apart, for its first eight.
QColor class_colour(std::size_t index);
QColor with_alpha(QColor colour, int alpha);

/// One of resources/icons, in a colour that follows the theme.
QIcon icon(const QString& name, QColor Colours::* colour = &Colours::text);

}  // namespace isogloss::ui
