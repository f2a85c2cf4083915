#pragma once

#include "core/project/project.h"

namespace isogloss::test {

/// Synthetic readings of one sentence, each timed exactly in the tiers "said" and "sounds". The field `reading` is
/// "plain" for speakers who read `kPlainReading`, and "odd" for those who say “shoe” for “car”. Both are labelled
/// "car".
constexpr const char* kPlainReading = "Father keeps the car beside two old sheds.";

/// Writes "plain-1.wav", "odd-1.wav" and so on, and imports them into "study.isogloss" in the folder.
Project make_spoken_project(const Path& folder, int speakers_per_class);

}  // namespace isogloss::test
