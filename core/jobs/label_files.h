#pragma once

#include <span>

#include "core/base/monitor.h"
#include "core/project/region_store.h"

namespace isogloss {

/// The Audacity labels that lie beside these recordings: "a.txt" becomes the tier "regions" of "a.wav", and
/// "a.words.txt" its tier "words". A faulty file is passed over with a warning.
std::vector<Region> read_label_files(std::span<const Recording> recordings, const Monitor& monitor);

}  // namespace isogloss
