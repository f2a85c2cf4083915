#pragma once

#include <functional>
#include <memory>

#include "core/base/files.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace isogloss {

/// An open project file. The stores beside this header read and change it.
/// An instance serves one thread: a worker opens the same path for itself.
class Project {
 public:
  using Work = std::function<void(SQLite::Database&)>;

  static Project open(const Path& path);
  static Project open_or_create(const Path& path);

  Project(Project&&) noexcept;
  Project& operator=(Project&&) noexcept;
  ~Project();

  /// Absolute.
  const Path& path() const { return path_; }
  /// Where the project keeps what is too large for its file: weights, and recordings that it made itself.
  Path side_folder() const;

  /// `work` sees one state of the file throughout.
  void read(const Work& work) const;
  /// All of `work` is on disk when this returns, or none of it. Nested calls join the outer one.
  void write(const Work& work);

 private:
  Project(const Path& path, bool may_create);
  void in_transaction(const char* begin, const Work& work) const;

  Path path_;
  std::unique_ptr<SQLite::Database> database_;
  mutable bool in_transaction_ = false;
};

}  // namespace isogloss
