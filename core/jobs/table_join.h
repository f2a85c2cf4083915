#pragma once

#include "core/base/monitor.h"
#include "core/formats/table.h"
#include "core/project/project.h"

namespace isogloss {

/// Each is detected if empty.
struct JoinColumns {
  std::string file;
  std::string speaker;
};

struct JoinReport {
  std::size_t rows_matched = 0;
  std::size_t rows_unmatched = 0;
  JoinColumns columns;
};

/// Makes a table's columns into fields of the recordings that its rows name. It never replaces a person's label,
/// and an empty cell takes nothing away.
class TableJoin {
 public:
  /// Throws if the table cannot be read or lacks a named column.
  TableJoin(const Path& path, const std::string& encoding, const JoinColumns& columns);

  JoinReport apply(Project& project, const Monitor& monitor) const;

 private:
  std::optional<std::size_t> named_column(const std::string& name) const;

  Path path_;
  Table table_;
  std::optional<std::size_t> file_column_;
  std::optional<std::size_t> speaker_column_;
};

}  // namespace isogloss
