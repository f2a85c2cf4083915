#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/project/corpus.h"

namespace isogloss {

/// Finds recordings by what a table calls them: with or without folders and extension, in any letter case.
class RecordingIndex {
 public:
  explicit RecordingIndex(const Corpus& corpus);

  /// More than one means that the name is ambiguous.
  std::span<const Recording* const> find(std::string_view reference) const;

 private:
  std::unordered_map<std::string, std::vector<const Recording*>> by_path_ending_;
};

}  // namespace isogloss
