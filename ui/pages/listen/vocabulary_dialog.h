#pragma once

#include "ui/session/annotations.h"

namespace isogloss::ui {

/// Edits `vocabulary`, and stores it under `key`. `in_use` are labels that it offers to add.
void edit_vocabulary(QWidget* parent, Annotations& annotations, const VocabularyKey& key, const QString& owner_name,
                     const Vocabulary& vocabulary, const std::vector<std::string>& in_use);

}  // namespace isogloss::ui
