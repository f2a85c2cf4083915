#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "core/base/files.h"
#include "core/base/ticks.h"

namespace isogloss {

/// A prepared statement that takes the project's own types as parameters. Values never become SQL text.
class Query {
 public:
  Query(SQLite::Database& database, const char* sql) : statement_(database, sql) {}

  /// Starts again with new parameters.
  Query& with(const auto&... values) {
    statement_.reset();
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  void run() { statement_.exec(); }
  bool next_row() { return statement_.executeStep(); }

  template <class T>
  T get(int column) {
    const SQLite::Column value = statement_.getColumn(column);
    if constexpr (std::is_constructible_v<T, std::string>) {
      return value.getString();
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(value.getDouble());
    } else {
      return static_cast<T>(value.getInt64());
    }
  }

 private:
  void bind(int index, const std::string& text) { statement_.bind(index, text); }
  void bind(int index, const Path& path) { statement_.bind(index, path.string()); }
  void bind(int index, Ticks time) { statement_.bind(index, time.count()); }
  void bind(int index, double value) { statement_.bind(index, value); }
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void bind(int index, T value) {
    statement_.bind(index, static_cast<std::int64_t>(value));
  }
  template <class T>
  void bind(int index, const std::optional<T>& value) {
    value ? bind(index, *value) : statement_.bind(index);
  }

  SQLite::Statement statement_;
};

}  // namespace isogloss
