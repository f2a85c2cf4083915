#include "core/jobs/background.h"

#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/features/levels.h"
#include "core/features/voice_marks.h"
#include "core/jobs/feature_loader.h"

namespace isogloss {

bool Background::is_too_loud() const { return share > kMostBackground; }

std::string Background::explanation() const {
  if (!share) return phrase("no pause to measure the background in, so it is kept");
  return phrase("the background is {:.1f}% of the sung level, {} the limit of {:.0f}%", 100 * *share,
                is_too_loud() ? "above" : "within", 100 * kMostBackground);
}

std::vector<Background> measure_backgrounds(std::span<const Recording* const> recordings, std::span<const Tier> tiers,
                                            const Monitor& monitor) {
  const Cache cache;
  std::vector<Background> results(recordings.size());
  parallel_for(recordings.size(), monitor, phrase("Measuring backgrounds"), [&](std::size_t index) {
    const Recording& recording = *(results[index].recording = recordings[index]);
    const auto audible =
        audible_source({}, recording.audio.duration, {.excluded = voice_marks(tiers_of(tiers, recording.id)).excluded});
    if (!audible || !recording.has_audio()) return;
    const Excerpt excerpt = excerpt_of({&recording, audible->spans});
    const std::string key = "background 1 " + excerpt_key(excerpt);
    const auto known = cache.find(key);
    const auto share = known ? parse_number(*known) : background_share(excerpt.source, monitor.stop);
    if (!known) cache.store(key, share ? fmt::format("{}", *share) : "none");
    results[index].share = share;
  });
  return results;
}

}  // namespace isogloss
