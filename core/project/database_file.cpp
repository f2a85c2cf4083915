#include "core/project/database_file.h"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

#include "core/base/phrase.h"
#include "core/project/backups.h"

namespace isogloss {
namespace {

/// SQLiteCpp passes on the extended code from some calls, and the plain one from others.
int plain_code(const SQLite::Exception& failure) { return failure.getErrorCode() & 0xFF; }

}  // namespace

SQLite::Database open_database(const Path& path, bool may_create) {
  return {path.string(), SQLite::OPEN_READWRITE | (may_create ? SQLite::OPEN_CREATE : 0), kBusyTimeoutMilliseconds};
}

void copy_database(SQLite::Database& from, SQLite::Database& to) {
  if (SQLite::Backup(to, from).executeStep() != SQLITE_DONE) throw SQLite::Exception("busy", SQLITE_BUSY);
}

void check_database(SQLite::Database& database) {
  const std::string verdict = database.execAndGet("PRAGMA integrity_check(1)").getString();
  if (verdict != "ok") throw SQLite::Exception(verdict, SQLITE_CORRUPT);
}

bool is_damage(const SQLite::Exception& failure) {
  return plain_code(failure) == SQLITE_CORRUPT || plain_code(failure) == SQLITE_NOTADB;
}

std::string explain(const SQLite::Exception& failure) {
  switch (plain_code(failure)) {
    case SQLITE_FULL:
      return phrase("the disk is full. Free some space and try again.");
    case SQLITE_IOERR:
      return phrase("the disk is full, failing or disconnected. Check it and try again.");
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
      return phrase(
          "the file or its folder is read-only, closed to you or no longer there. Open it in a folder that you may "
          "write to.");
    case SQLITE_BUSY:
      return phrase("another program is keeping it busy. Try again when that has finished.");
    case SQLITE_CORRUPT:
      return phrase("the file is damaged.");
    case SQLITE_NOTADB:
      return phrase("the file is damaged, or is not an Isogloss project.");
    default:
      return failure.what() + std::string(".");
  }
}

void fail_to(std::string_view action, const Path& project, const SQLite::Exception& failure) {
  const std::string message = phrase("Cannot {} the project {}: {}", action, project.string(), explain(failure));
  if (!is_damage(failure)) throw Error(phrase("{} Nothing in it was changed.", message));
  const std::vector<Backup> backups = list_backups(project);
  if (backups.empty()) throw DamagedProject(phrase("{} No backup lies beside it. It was left as it is.", message));
  throw DamagedProject(phrase("{} There is a backup from {}: use File → Restore a backup, or the command “restore”.",
                              message, backups.front().time_in_words()));
}

}  // namespace isogloss
