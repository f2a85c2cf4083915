#include "core/project/project.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/project/schema.h"

namespace isogloss {
namespace {

constexpr int kBusyTimeoutMilliseconds = 20'000;

}  // namespace

Project Project::open(const Path& path) {
  if (!std::filesystem::exists(path)) throw Error(fmt::format("There is no project at {}.", path.string()));
  return {path, false};
}

Project Project::open_or_create(const Path& path) { return {path, true}; }

Project::Project(const Path& path, bool may_create)
    : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))) {
  with_context("Cannot open the project " + path.string(), [&] {
    if (std::filesystem::is_directory(path_)) throw Error("it is a folder. Name a file, such as study.isogloss.");
    if (may_create) std::filesystem::create_directories(path_.parent_path());
    const int flags = SQLite::OPEN_READWRITE | (may_create ? SQLite::OPEN_CREATE : 0);
    database_ = std::make_unique<SQLite::Database>(path_.string(), flags, kBusyTimeoutMilliseconds);
    database_->exec("PRAGMA foreign_keys = ON");
    if (needs_migration(*database_)) in_transaction("BEGIN IMMEDIATE", migrate);
  });
}

Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

Path Project::side_folder() const { return path_.parent_path() / (path_.stem().string() + ".isogloss-files"); }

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
    throw Error(fmt::format("Cannot read the project {}: {}.", path_.string(), failure.what()));
  }
}

void Project::write(const Work& work) {
  try {
    in_transaction("BEGIN IMMEDIATE", work);
  } catch (const SQLite::Exception& failure) {
    throw Error(fmt::format("Cannot save to the project {}: {}. It is as it was before this change.", path_.string(),
                            failure.what()));
  }
}

}  // namespace isogloss
