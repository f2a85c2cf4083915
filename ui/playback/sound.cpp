#include "ui/playback/sound.h"

#include <QScopeGuard>

#include "core/audio/stream.h"

namespace isogloss::ui {

void Sound::decode(const std::stop_token& stop) {
  const auto even_on_failure = qScopeGuard([this] { is_complete_ = true; });
  stream_audio({.path = path_}, rate(), stop, [this](std::span<const float> block) {
    samples_.append(block);
    const std::scoped_lock lock(mutex_);
    peaks_.push(block);
  });
}

Peak Sound::peak(std::int64_t first, std::int64_t end) const {
  const std::scoped_lock lock(mutex_);
  return peaks_.between(first, end);
}

}  // namespace isogloss::ui
