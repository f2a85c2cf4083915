#include "core/project/schema.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <array>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/project/migrations/format_1.h"
#include "core/project/migrations/format_2.h"

namespace isogloss {
namespace {

constexpr int kApplicationId = 0x49534F47;  // "ISOG"

/// Step n takes a file from format n to n + 1. A released step never changes.
constexpr std::array<const char*, kFormat> kMigrations{kFormat1, kFormat2};

}  // namespace

std::size_t format_of(SQLite::Database& database) { return database.execAndGet("PRAGMA user_version").getUInt(); }

bool needs_migration(SQLite::Database& database) {
  const bool is_empty = database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0;
  if (!is_empty && database.execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
    throw Error(phrase("it is a database, but not an Isogloss project."));
  }
  if (format_of(database) > kFormat) {
    throw Error(phrase("a later version of Isogloss made it. Update Isogloss to open it. It was left as it is."));
  }
  return format_of(database) < kFormat;
}

void migrate(SQLite::Database& database) {
  for (std::size_t format = format_of(database); format < kFormat; ++format) {
    database.exec(kMigrations.at(format));
  }
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormat));
}

}  // namespace isogloss
