#pragma once

#include <optional>
#include <string>

#include "core/base/ids.h"
#include "core/base/monitor.h"
#include "core/dsp/tracks.h"
#include "core/project/project.h"

namespace isogloss {

/// Where formants are measured. The outer thirds are coloured by the sounds on either side.
inline TimeSpan steady_part(TimeSpan span) { return {span.start + span.length() / 3, span.end - span.length() / 3}; }

/// Over the frames in which it was found. F1 is formant 0.
std::optional<float> median_formant(std::span<const Formants> frames, std::size_t formant);

/// CSV with the duration, pitch, formants and intensity of each labelled interval and point, in its speaker's range.
/// It covers one recording or all, and the tiers of one name or, if that is empty, all that hold labels.
std::string measure_intervals(const Project& project, std::optional<RecordingId> recording, const std::string& tier,
                              const Monitor& monitor);

}  // namespace isogloss
