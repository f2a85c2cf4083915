#pragma once

#include "ui/pages/listen/key_menu.h"
#include "ui/timeline/timeline.h"

namespace isogloss::ui {

/// What comes in and goes out on the Listen page: annotations, measurements, figures and a colleague's labels.
void add_file_keys(const KeyMenu& keys, Session& session, Timeline& timeline);

}  // namespace isogloss::ui
