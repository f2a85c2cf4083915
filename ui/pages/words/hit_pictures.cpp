#include "ui/pages/words/hit_pictures.h"

#include "core/audio/clips.h"
#include "core/base/statistics.h"
#include "core/features/extract.h"
#include "ui/timeline/spectrogram_image.h"

namespace isogloss::ui {
namespace {

/// One for each span. They are null if the file cannot be read, which playing it explains.
std::vector<QImage> draw_pictures(const Path& file, std::vector<TimeSpan> spans, int rate,
                                  const std::stop_token& stop) {
  constexpr int kColumns = 128;
  constexpr int kRows = 80;
  constexpr Ticks kLongestDrawn = std::chrono::seconds(20);
  std::vector<QImage> pictures(spans.size());
  std::vector<TimeSpan> padded;
  padded.reserve(spans.size());
  for (TimeSpan& span : spans) {
    span.end = std::min(span.end, span.start + kLongestDrawn);
    padded.push_back({span.start - from_seconds(0.02), span.end + from_seconds(0.02)});
  }
  try {
    const std::vector<Clip> clips = read_clips(file, padded, rate, stop);
    for (std::size_t index = 0; index < spans.size(); ++index) {
      const TimeGrid columns{spans[index].start, spans[index].length() / kColumns, kColumns};
      pictures[index] = render_mel(clips[index].view(), columns)
                            .image.scaled(kColumns, kRows, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
  } catch (const Error&) {
    return pictures;
  }
  return pictures;
}

}  // namespace

void HitPictures::prepare_for(const Corpus& corpus, std::span<const WordHit> hits) {
  std::vector<int> bandwidths{0};
  for (const WordHit& hit : hits) {
    if (const Recording* recording = corpus.find(hit.recording)) bandwidths.push_back(recording->audio.bandwidth_hz);
  }
  const int rate = choose_front_end(FeatureKind::SpeechLogMel, quantile_of(std::move(bandwidths), 0.6)).rate;
  if (std::exchange(rate_, rate) != rate) pictures_.clear();
  drawing_.cancel();
  is_drawing_ = false;
}

QImage HitPictures::find(const WordHit& hit) const {
  const auto found = pictures_.find({hit.recording, hit.span.start, hit.span.end});
  return found == pictures_.end() ? QImage() : found->second;
}

void HitPictures::draw_missing(const Corpus& corpus, std::span<const WordHit> in_view,
                               const std::function<void()>& on_drawn) {
  constexpr std::size_t kMostOutOfView = 800;
  if (is_drawing_) return;
  if (pictures_.size() > kMostOutOfView + in_view.size()) pictures_.clear();
  const Recording* recording = nullptr;
  std::vector<TimeSpan> spans;
  for (const WordHit& hit : in_view) {
    if (pictures_.contains({hit.recording, hit.span.start, hit.span.end})) continue;
    if (recording == nullptr) recording = corpus.find(hit.recording);
    if (recording != nullptr && hit.recording == recording->id) spans.push_back(hit.span);
  }
  if (recording == nullptr) return;
  is_drawing_ = true;
  drawing_.request(
      [this, spans, on_drawn, id = recording->id, file = recording->path, rate = rate_](const std::stop_token& stop) {
        return [this, spans, on_drawn, id, drawn = draw_pictures(file, spans, rate, stop)] {
          for (std::size_t index = 0; index < spans.size(); ++index)
            pictures_[{id, spans[index].start, spans[index].end}] = drawn[index];
          is_drawing_ = false;
          on_drawn();
        };
      });
}

}  // namespace isogloss::ui
