#pragma once

#include "core/audio/stream.h"
#include "core/features/encoder.h"

namespace isogloss {

/// The encoder's summary of the whole source, heard up to half of `rate`, a window at a time and pauses aside.
Matrix encoder_statistics(const AudioSource& source, int rate, const Encoder& encoder, const std::stop_token& stop);

}  // namespace isogloss
