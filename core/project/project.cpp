#include "core/project/project.h"

#include <sqlite3.h>

#include "core/base/phrase.h"
#include "core/project/backups.h"
#include "core/project/database_file.h"
#include "core/project/schema.h"

namespace isogloss {
namespace {

std::unique_ptr<SQLite::Database> connect_to(const Path& path, bool may_create) {
  auto database = std::make_unique<SQLite::Database>(open_database(path, may_create));
  // EXTRA lets a commit outlast a power cut. Without spilling, others can read until a long change is committed.
  database->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA cache_spill = OFF");
  return database;
}

}  // namespace

Path side_folder_of(const Path& project) {
  const Path file = std::filesystem::weakly_canonical(std::filesystem::absolute(project));
  return file.parent_path() / (file.stem().string() + ".isogloss-files");
}

Project Project::open(const Path& path) {
  std::error_code failure;
  if (std::filesystem::exists(path, failure)) return {path, false};
  if (failure) throw Error(phrase("Cannot open the project {}: {}.", path.string(), failure.message()));
  throw Error(phrase("There is no project at {}.{}", path.string(),
                     list_backups(path).empty() ? "" : " The command “restore” brings back its last backup."));
}

Project Project::open_or_create(const Path& path) { return {path, true}; }

Project::Project(const Path& path, bool may_create)
    : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))) {
  try {
    if (std::filesystem::is_directory(path_))
      throw Error(phrase("it is a folder. Name a file, such as study.isogloss."));
    std::error_code failure;
    if (may_create) std::filesystem::create_directories(path_.parent_path(), failure);
    if (failure) throw Error(phrase("its folder cannot be made ({}).", failure.message()));
    // To SQLite an emptied file is a new one.
    if (std::filesystem::file_size(path_, failure) == 0 && !list_backups(path_).empty())
      throw SQLite::Exception("empty", SQLITE_CORRUPT);
    database_ = connect_to(path_, may_create);
    if (needs_migration(*database_)) upgrade();
  } catch (const SQLite::Exception& failure) {
    fail_to("open", path_, failure);
  } catch (const Error& failure) {
    throw Error(phrase("Cannot open the project {}: {}", path.string(), failure.what()));
  }
}

void Project::upgrade() {
  if (format_of(*database_) == 0) return in_transaction("BEGIN IMMEDIATE", migrate);
  Path backup;
  try {
    in_transaction("BEGIN IMMEDIATE", [&](SQLite::Database& database) {
      if (!needs_migration(database)) return;  // Another program came first.
      backup = back_up(path_, BackupKind::BeforeUpgrade).file;
      migrate(database);
    });
    return;
  } catch (const DamagedProject&) {
    throw SQLite::Exception("damaged", SQLITE_CORRUPT);
  } catch (const SQLite::Exception& failure) {
    why_unwritable_ = explain(failure);
  } catch (const Error& failure) {
    why_unwritable_ = failure.what();
  }
  std::error_code none_made;
  std::filesystem::remove(backup, none_made);
  auto copy = connect_to({}, true);
  copy_database(*database_, *copy);
  database_ = std::move(copy);
  in_transaction("BEGIN", migrate);
}

Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;

Project::~Project() {
  if (database_ && has_written_ && makes_backups_) try_to_back_up(path_);
}

Path Project::side_folder() const { return side_folder_of(path_); }

void Project::in_transaction(const char* begin, const Work& work) const {
  if (in_transaction_) return work(*database_);
  database_->exec(begin);
  in_transaction_ = true;
  try {
    work(*database_);
    database_->exec("COMMIT");
  } catch (...) {
    database_->tryExec("ROLLBACK");
    in_transaction_ = false;
    throw;
  }
  in_transaction_ = false;
}

void Project::read(const Work& work) const {
  try {
    in_transaction("BEGIN", work);
  } catch (const SQLite::Exception& failure) {
    fail_to("read", path_, failure);
  }
}

void Project::write(const Work& work) {
  if (!why_unwritable_.empty()) {
    throw Error(phrase("The project {} is open for reading only, as its older format could not be upgraded: {}",
                       path_.string(), why_unwritable_));
  }
  if (!std::exchange(has_written_, true) && makes_backups_) try_to_back_up(path_);
  const bool is_outermost = !in_transaction_;
  try {
    in_transaction("BEGIN IMMEDIATE", [&](SQLite::Database& database) {
      if (is_outermost && format_of(database) != kFormat)
        throw Error(phrase("Another version of Isogloss has changed the format of {}. Open it again.", path_.string()));
      work(database);
    });
  } catch (const SQLite::Exception& failure) {
    fail_to(phrase("save to"), path_, failure);
  }
}

void Project::check() const { read(check_database); }

std::optional<Revision> Project::revision() const {
  std::optional<Revision> now;
  database_->setBusyTimeout(0);
  try {
    now = Revision{database_->execAndGet("PRAGMA data_version").getInt64(), database_->getTotalChanges()};
  } catch (const SQLite::Exception&) {
    now.reset();
  }
  database_->setBusyTimeout(kBusyTimeoutMilliseconds);
  return now;
}

}  // namespace isogloss
