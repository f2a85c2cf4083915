#pragma once

#include <QWidget>
#include <functional>

#include "core/models/catalogue.h"

namespace isogloss::ui {

/// Asks before a pretrained model is downloaded. `proceed` gets an empty folder if the user agrees to that, or the
/// folder where the user already has the model. It is not called on Cancel.
void ask_to_download(QWidget* parent, const ModelSpec& model,
                     const std::function<void(const QString& folder)>& proceed);

}  // namespace isogloss::ui
