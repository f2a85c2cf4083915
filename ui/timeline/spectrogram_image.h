#pragma once

#include <QImage>

#include "core/dsp/mel.h"
#include "core/features/model_view.h"
#include "ui/playback/sound.h"

namespace isogloss::ui {

/// One column a pixel across `span`, low bands at the bottom.
struct SpectrogramImage {
  QImage image;
  TimeSpan span;
};

/// The analysis behind the mel view: finer in time than any model's, up to 8 kHz.
MelSettings display_mel(int rate);

/// Analyses one frame for each column, so the cost is the same at any zoom.
SpectrogramImage render_mel(const Sound& sound, TimeSpan span, int columns);

/// Draws each of the model's frames at the time that it came from. What the model does not hear is transparent.
SpectrogramImage render_model_view(const ModelView& view, TimeSpan span, int columns);

}  // namespace isogloss::ui
