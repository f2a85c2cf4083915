#include "core/ml/models/speech_augmenter.h"

#include <ATen/Parallel.h>

#include <array>
#include <numbers>

namespace isogloss::ml {

SpeechAugmenter::SpeechAugmenter(const MelSettings& mel, std::size_t frames, bool strong)
    : mel_(mel), frames_(frames), strong_(strong) {
  const Tensor phases = (torch::arange(dim(mel_.bands)) + 0.5) * (std::numbers::pi / static_cast<double>(mel_.bands));
  ripples_ = torch::outer(torch::arange(1, 5, torch::kFloat32), phases).cos();
  noise_ = 0.5 * torch::randn({16 * dim(frames_), dim(mel_.bands)});
}

Tensor SpeechAugmenter::make_crops(std::span<const StoredFeatures* const> recordings, Random& random) const {
  Tensor crops = torch::empty({std::ssize(recordings), dim(frames_), dim(mel_.bands)});
  const std::int64_t count = crops.size(0);
  const Tensor noise_colours = torch::empty({count, 1}).uniform_(-6, -1) +
                               torch::empty({count, ripples_.size(0)}).uniform_(-0.5, 0.5).mm(ripples_);
  const Tensor microphones =
      0.3 * torch::randn({count, ripples_.size(0)}).mm(ripples_) + 0.4 * torch::randn({count, 1});
  const auto seed = random();
  at::parallel_for(0, count, 1, [&](Index first, Index end) {
    for (Index index = first; index < end; ++index) {
      Random own(seed + static_cast<std::uint64_t>(index));
      const Tensor crop = crops[index];
      cut(*recordings[static_cast<std::size_t>(index)], as_span(crop), own);
      if (index < count * (strong_ ? 9 : 5) / 10) add_noise_floor(crop, noise_colours[index], own);
      mask(as_span(crop.add_(microphones[index])), own);
    }
  });
  return crops;
}

std::vector<float> SpeechAugmenter::warped_bands(Random& random) const {
  const double factor = 1 + (strong_ ? 0.16 : 0.12) * random_between(random, -1, 1);
  std::array<double, 3> bends{};
  for (double& bend : bends) bend = strong_ ? random_between(random, -0.8F, 0.8F) : 0;
  const auto top = static_cast<double>(mel_.bands - 1);
  const double lowest = hz_to_mel(mel_.lowest_hz, mel_.scale);
  const double spacing = (hz_to_mel(mel_.highest_hz, mel_.scale) - lowest) / static_cast<double>(mel_.bands + 1);
  std::vector<float> places(mel_.bands);
  for (std::size_t band = 0; band < places.size(); ++band) {
    const double hz = factor * mel_to_hz(lowest + spacing * static_cast<double>(band + 1), mel_.scale);
    double place = (hz_to_mel(hz, mel_.scale) - lowest) / spacing - 1;
    double phase = 0;
    for (const double bend : bends)
      place += bend * std::sin(phase += std::numbers::pi * static_cast<double>(band) / top);
    places[band] = static_cast<float>(std::clamp(place, 0.0, top));
  }
  return places;
}

void SpeechAugmenter::cut(const StoredFeatures& features, std::span<float> crop, Random& random) const {
  const double tempo = std::exp(random_between(random, -0.22F, 0.22F));
  const double room = std::max(0.0, static_cast<double>(features.rows()) - 1 - tempo * static_cast<double>(frames_));
  const double start = room * random_between(random, 0, 1);
  const auto first = static_cast<std::size_t>(start);
  const Matrix part = features.slice(first, static_cast<std::size_t>(tempo * static_cast<double>(frames_)) + 3);
  const std::vector<float> places = warped_bands(random);
  const float contrast = std::exp(random_between(random, -0.15F, 0.15F));
  std::vector<float> between(mel_.bands + 1);
  for (std::size_t frame = 0; frame < frames_; ++frame) {
    const double time = start + tempo * static_cast<double>(frame);
    const auto before = static_cast<std::size_t>(time);
    const auto lateness = static_cast<float>(time - static_cast<double>(before));
    std::ranges::transform(part.row((before - first) % part.rows()), part.row((before + 1 - first) % part.rows()),
                           between.begin(),
                           [&](float early, float late) { return contrast * (early + lateness * (late - early)); });
    std::ranges::transform(places, crop.subspan(frame * mel_.bands).begin(), [&](float place) {
      const auto below = static_cast<unsigned>(place);
      return between[below] + (place - static_cast<float>(below)) * (between[below + 1] - between[below]);
    });
  }
}

void SpeechAugmenter::add_noise_floor(const Tensor& crop, const Tensor& colour, Random& random) const {
  const Index start = dim(random_index(random, static_cast<std::size_t>(noise_.numel() - crop.numel())));
  const Tensor floor = noise_.flatten().narrow(0, start, crop.numel()).view_as(crop) + colour;
  crop.exp_().add_(floor.exp_()).log_();
}

void SpeechAugmenter::mask(std::span<float> crop, Random& random) const {
  for (int turn = 0; turn < 2; ++turn) {
    const std::size_t bands = random_index(random, 7);
    const std::size_t lowest = random_index(random, mel_.bands - bands + 1);
    for (std::size_t frame = 0; frame < frames_; ++frame)
      std::ranges::fill(crop.subspan(frame * mel_.bands + lowest, bands), 0.0F);
    const std::size_t frames = strong_ ? random_index(random, 21) : 0;
    std::ranges::fill(crop.subspan(random_index(random, frames_ - frames + 1) * mel_.bands, frames * mel_.bands), 0.0F);
  }
}

}  // namespace isogloss::ml
