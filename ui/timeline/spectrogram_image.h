#pragma once

#include <QImage>

#include "core/dsp/mel.h"
#include "core/dsp/spectrogram.h"
#include "core/features/model_view.h"

namespace isogloss::ui {

/// For what speaks for something, and what against.
constexpr QRgb kForColour = 0xff5a1f;
constexpr QRgb kAgainstColour = 0x2b8cff;

/// One column for each time of a grid, low bands at the bottom.
struct SpectrogramImage {
  QImage image;
  TimeSpan span;
};

/// Covers `view` in about `count` steps, on multiples of the step so that scrolling does not make a picture shimmer.
TimeGrid grid_across(TimeSpan view, int count, Ticks shortest_step = Ticks(1));

/// The analysis behind the mel view: finer in time than any model's, up to 8 kHz.
MelSettings display_mel(int rate);

// These analyse a frame or a few for each column, so the cost is the same at any zoom.
SpectrogramImage render_mel(const SoundView& sound, TimeGrid columns);
/// In grey, from `paper` for silence to `ink`.
SpectrogramImage render_linear(const SoundView& sound, TimeGrid columns, const SpectrogramSettings& settings,
                               QRgb paper, QRgb ink);

/// Draws each of the model's frames at the time that it came from. What the model does not hear is transparent.
SpectrogramImage render_model_view(const ModelView& view, TimeGrid columns);

// These draw frames × bands, a pixel for each value.
/// From the lowest value to the highest.
QImage render_values(const Matrix& values);
/// Blue below zero, and orange above it.
QImage render_weights(const Matrix& weights);

}  // namespace isogloss::ui
