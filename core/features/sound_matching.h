#pragma once

#include "core/base/monitor.h"
#include "core/features/sound_profile.h"

namespace isogloss {

/// Two places in a list, the earlier first.
using MatchedPair = std::pair<std::size_t, std::size_t>;

/// Pairs each copy with an earlier one. A copy may have another level, codec or bandwidth, and may be cut: half of
/// the shorter sound must be in the other.
std::vector<MatchedPair> find_copies(std::span<const Fingerprint* const> prints, const Monitor& monitor);

/// Adds the speech of another recording.
void join_voices(VoicePrint& voice, const VoicePrint& more);

/// Whether there is enough speech to know it by.
bool can_be_matched(const VoicePrint& voice);

/// Voices that differ no more than two stretches of one person's speech do, each with its nearest. The likest pair
/// comes first. Microphone and room are part of a print, so the same person in another place is often missed.
std::vector<MatchedPair> find_same_voices(std::span<const VoicePrint> voices, const Monitor& monitor);

}  // namespace isogloss
