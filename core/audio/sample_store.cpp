#include "core/audio/sample_store.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

constexpr std::int64_t kSampleBytes = sizeof(float);

}  // namespace

SampleStore::SampleStore() : path_(scratch_name(user_cache_folder() / "isogloss" / "samples")) {
  write_file(path_, "", Keeping::Disposable);
  file_.open(path_, std::ios::in | std::ios::out | std::ios::binary);
  std::filesystem::remove(path_);  // It lives on while open, and even a crash leaves nothing behind.
}

void SampleStore::append(std::span<const float> samples) {
  const std::scoped_lock lock(mutex_);
  file_.seekp(size_ * kSampleBytes);
  file_.write(reinterpret_cast<const char*>(samples.data()), std::ssize(samples) * kSampleBytes);
  if (!file_.flush()) throw Error(system_failure(phrase("keep decoded audio in"), path_.parent_path()));
  size_ += std::ssize(samples);
}

void SampleStore::read(std::int64_t first, std::span<float> samples) const {
  std::ranges::fill(samples, 0.0F);
  const std::int64_t begin = std::max<std::int64_t>(first, 0);
  const std::int64_t end = std::min(first + std::ssize(samples), size());
  if (begin >= end) return;
  const std::scoped_lock lock(mutex_);
  file_.seekg(begin * kSampleBytes);
  file_.read(reinterpret_cast<char*>(samples.data() + (begin - first)), (end - begin) * kSampleBytes);
}

}  // namespace isogloss
