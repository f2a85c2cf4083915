#include "core/project/backups.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <iomanip>
#include <set>
#include <sstream>

#include "core/base/phrase.h"
#include "core/project/database_file.h"
#include "core/project/schema.h"

namespace isogloss {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::system_clock;

/// Not a project's, so that nobody goes on working in a file that will be thinned out.
constexpr std::string_view kBackupExtension = ".isogloss-backup";
/// In the order of BackupKind.
constexpr std::array<std::string_view, 3> kBackupKinds{"routine", "before-upgrade", "before-restoring"};

Path backup_folder(const Path& project) { return side_folder_of(project) / "backups"; }

/// "2025-03-01T142305.017Z": the time stands in the name, as copying a folder may change a file's own.
std::string time_for_name() {
  const auto now = Clock::now();
  const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(now).time_since_epoch().count() % 1000;
  return fmt::format("{:%Y-%m-%dT%H%M%S}.{:03}Z", fmt::gmtime(Clock::to_time_t(now)), milliseconds);
}

std::optional<Backup> backup_named(const Path& file) {
  std::istringstream name(file.stem().string());
  std::tm time{};
  int milliseconds = 0;
  std::string rest;
  name >> std::get_time(&time, "%Y-%m-%dT%H%M%S.") >> milliseconds >> rest;
  if (!name || file.extension() != kBackupExtension || !rest.starts_with("Z-")) return std::nullopt;
  const auto* kind = std::ranges::find(kBackupKinds, rest.substr(2));
  if (kind == kBackupKinds.end()) return std::nullopt;
  return Backup{file,
                std::chrono::sys_seconds(std::chrono::seconds(timegm(&time))) + std::chrono::milliseconds(milliseconds),
                static_cast<BackupKind>(kind - kBackupKinds.begin())};
}

/// A file that is still being written, and is removed unless it gets its name.
class Draft {
 public:
  explicit Draft(const Path& file) : file_(file), path_(scratch_name(file)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code finished;
    fs::remove(path_, finished);
  }

  const Path& path() const { return path_; }
  void finish() const { fs::rename(path_, file_); }

 private:
  Path file_;
  Path path_;
};

void make_backup_folder(const Path& project) {
  std::error_code failure;
  fs::create_directories(backup_folder(project), failure);
  if (!failure) return;
  throw Error(phrase("Cannot make {} for backups: {}. Is the folder read-only, or the disk full?",
                     backup_folder(project).string(), failure.message()));
}

void thin_out_backups(const Path& project) {
  std::error_code already_gone;
  for (const Backup& old : superseded_backups(list_backups(project))) fs::remove(old.file, already_gone);
  // What a program that was killed left behind.
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
  for (const auto& entry : fs::directory_iterator(backup_folder(project), already_gone)) {
    const bool is_draft = entry.path().extension().string().starts_with(".part");
    if (is_draft && entry.last_write_time(already_gone) < long_ago) fs::remove(entry.path(), already_gone);
  }
}

bool holds_no_recordings(const Path& project) {
  try {
    return open_database(project, false).execAndGet("SELECT NOT EXISTS (SELECT * FROM recording)").getInt() != 0;
  } catch (const SQLite::Exception& failure) {
    fail_to(phrase("back up"), project, failure);
  }
}

/// A passing copy in the present format. The backup itself stays as it is.
SQLite::Database load_backup(const Path& backup) {
  try {
    SQLite::Database stored(backup.string());
    SQLite::Database copy = open_database({}, true);
    copy_database(stored, copy);
    check_database(copy);
    if (format_of(copy) == 0) throw Error(phrase("it is not a backup of a project."));
    if (needs_migration(copy)) migrate(copy);
    return copy;
  } catch (const SQLite::Exception& failure) {
    throw Error(phrase("{} Choose another backup.", explain(failure)));
  }
}

/// SQLite cannot write over a damaged file, so a new one takes its name.
Path replace_damaged(const Path& project, SQLite::Database& restored) {
  const Draft draft(project);
  SQLite::Database fresh = open_database(draft.path(), true);
  copy_database(restored, fresh);
  make_backup_folder(project);
  Path kept = backup_folder(project) / (time_for_name() + ".damaged");
  fs::rename(project, kept);
  std::error_code has_none;
  fs::rename(project.string() + "-journal", kept.string() + "-journal", has_none);
  draft.finish();
  return kept;
}

}  // namespace

std::string Backup::time_in_words() const {
  return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::localtime(Clock::to_time_t(time)));
}

std::string Backup::kind_in_words() const {
  std::string words(kBackupKinds.at(static_cast<std::size_t>(kind)));
  std::ranges::replace(words, '-', ' ');
  return words;
}

std::vector<Backup> list_backups(const Path& project) {
  std::vector<Backup> backups;
  std::error_code has_none;
  for (const auto& entry : fs::directory_iterator(backup_folder(project), has_none)) {
    if (auto backup = backup_named(entry.path())) backups.push_back(std::move(*backup));
  }
  std::ranges::sort(backups, std::greater(), &Backup::time);
  return backups;
}

Backup back_up(const Path& project, BackupKind kind) {
  make_backup_folder(project);
  const Path file =
      backup_folder(project) /
      fmt::format("{}-{}{}", time_for_name(), kBackupKinds.at(static_cast<std::size_t>(kind)), kBackupExtension);
  const Draft draft(file);
  const auto last_change = fs::last_write_time(project);
  try {
    SQLite::Database original = open_database(project, false);
    SQLite::Database copy = open_database(draft.path(), true);
    copy_database(original, copy);
    check_database(copy);
  } catch (const SQLite::Exception& failure) {
    fail_to(phrase("back up"), project, failure);
  }
  draft.finish();
  std::error_code unsupported;
  fs::last_write_time(file, last_change, unsupported);  // By this, `back_up_if_due` knows an unchanged project.
  thin_out_backups(project);
  return *backup_named(file);
}

void back_up_if_due(const Path& project, std::chrono::minutes interval) {
  if (const std::vector<Backup> backups = list_backups(project); !backups.empty()) {
    const Backup& newest = backups.front();
    if (std::chrono::abs(Clock::now() - newest.time) < interval) return;
    if (fs::last_write_time(newest.file) == fs::last_write_time(project)) return;
  }
  if (!holds_no_recordings(project)) back_up(project);
}

bool try_to_back_up(const Path& project, std::chrono::minutes interval) noexcept {
  try {
    back_up_if_due(project, interval);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

std::vector<Backup> superseded_backups(std::span<const Backup> backups) {
  using std::chrono::days;
  struct Rule {
    std::chrono::milliseconds period;
    std::size_t most = 0;
    std::set<std::int64_t> periods_kept;
  };
  std::array rules{Rule{std::chrono::milliseconds(1), 4}, Rule{std::chrono::hours(1), 4}, Rule{days(1), 5},
                   Rule{days(30), 4}};
  std::vector<Backup> superseded;
  for (const Backup& backup : backups) {
    if (backup.kind != BackupKind::Routine) continue;
    bool is_kept = false;
    for (auto& [period, most, periods_kept] : rules) {
      if (periods_kept.size() < most && periods_kept.insert(backup.time.time_since_epoch() / period).second)
        is_kept = true;
    }
    if (!is_kept) superseded.push_back(backup);
  }
  return superseded;
}

std::optional<Path> restore_backup(const Path& project, const Path& backup) {
  SQLite::Database restored =
      with_context(phrase("Cannot restore {}", backup.string()), [&] { return load_backup(backup); });
  try {
    std::optional<Path> kept;
    try {
      if (fs::exists(project) && !fs::is_empty(project)) kept = back_up(project, BackupKind::BeforeRestoring).file;
    } catch (const DamagedProject&) {
      return replace_damaged(fs::canonical(project), restored);
    }
    SQLite::Database present = open_database(project, true);
    copy_database(restored, present);
    return kept;
  } catch (const SQLite::Exception& failure) {
    fail_to("restore", project, failure);
  }
}

}  // namespace isogloss
