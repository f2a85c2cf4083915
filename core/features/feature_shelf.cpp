#include "core/features/feature_shelf.h"

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {

StoredFeatures FeatureShelf::keep(const Matrix& features) {
  const std::scoped_lock lock(mutex_);
  if (features.values().size_bytes() <= free_bytes_) {
    free_bytes_ -= features.values().size_bytes();
    return StoredFeatures(features);
  }
  const std::int64_t start = file_ ? file_->size() : 0;
  with_context(phrase("A corpus of this size needs room on disk while it is used. Free some, or use fewer recordings"),
               [&] {
                 if (!file_) file_ = std::make_shared<SampleStore>();
                 file_->append(features.values());
               });
  return {features.rows(), features.columns(), [file = file_, start](std::size_t first, std::span<float> values) {
            file->read(start + static_cast<std::int64_t>(first), values);
          }};
}

}  // namespace isogloss
