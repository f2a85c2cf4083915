#include "core/project/run_weights.h"

#include <sys/file.h>

#include <algorithm>
#include <utility>

#include "core/project/run_store.h"

namespace isogloss {
namespace {

constexpr const char* kUnfinishedMark = "unfinished";

std::unique_ptr<std::FILE, int (*)(std::FILE*)> open_mark(const Path& folder) {
  return {std::fopen((folder / kUnfinishedMark).c_str(), "r+e"), [](std::FILE* file) { return std::fclose(file); }};
}

}  // namespace

UnfinishedWeights::UnfinishedWeights(Path folder) : folder_(std::move(folder)), mark_(nullptr, nullptr) {
  write_file(folder_ / kUnfinishedMark, "", Keeping::Disposable);
  mark_ = open_mark(folder_);
  if (!mark_) throw Error(system_failure("write", folder_ / kUnfinishedMark));
  // An empty mark does not count, so nobody takes it for abandoned before it is locked, or where nothing can be.
  if (flock(fileno(mark_.get()), LOCK_EX) != 0) return;
  std::fputs("This run is being trained, or its training was cut short.\n", mark_.get());
  std::fflush(mark_.get());
}

UnfinishedWeights::~UnfinishedWeights() {
  std::error_code already_gone;
  if (std::exchange(mark_, nullptr)) std::filesystem::remove_all(folder_, already_gone);
}

void UnfinishedWeights::keep() {
  mark_.reset();
  std::error_code already_gone;
  std::filesystem::remove(folder_ / kUnfinishedMark, already_gone);
}

void remove_abandoned_weights(const Project& project) {
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(project.side_folder(), failure)) {
    if (!entry.path().filename().string().starts_with("weights-")) continue;
    const auto mark = open_mark(entry);
    if (!mark || flock(fileno(mark.get()), LOCK_EX | LOCK_NB) != 0 || std::fgetc(mark.get()) == EOF) continue;
    // The kill may have come just after the run was stored.
    const bool is_stored = std::ranges::any_of(load_runs(project), [&](const Run& run) {
      return Path(run.weights_folder).filename() == entry.path().filename();
    });
    std::filesystem::remove_all(is_stored ? entry.path() / kUnfinishedMark : entry.path(), failure);
  }
}

}  // namespace isogloss
