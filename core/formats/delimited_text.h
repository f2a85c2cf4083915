#pragma once

#include "core/formats/table.h"

namespace isogloss {

struct Dialect {
  char separator = ',';
  bool has_quoting = true;
};

struct DelimitedText {
  std::vector<TableRow> rows;
  std::optional<std::size_t> unclosed_quote_row;
};

/// Splits text into rows of tidied cells, with libcsv.
DelimitedText split_delimited(std::string_view text, Dialect dialect);

}  // namespace isogloss
