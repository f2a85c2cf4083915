#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/matrix.h"

namespace isogloss {

constexpr int kEncoderRate = 16'000;
constexpr std::size_t kEncoderHop = 320;

/// From 0.1 to 30 s of sound.
struct EncoderWindow {
  std::span<const float> samples;
  /// For each hop, 1 if its frame is to count and 0 if it is a pause.
  std::vector<float> weights;
};

using WindowSink = std::function<void(const EncoderWindow&)>;

/// A pretrained network that turns speech into vectors. Several threads may use one at once.
class Encoder {
 public:
  virtual ~Encoder() = default;

  /// The first layer's input, then each layer's output, with one row a hop.
  virtual std::vector<Matrix> hidden_states(std::span<const float> samples) const = 0;

  /// One of those, so many twelfths of the way up. The layers above it are not computed.
  virtual Matrix hidden_state(std::span<const float> samples, std::size_t twelfths) const = 0;

  /// Statistics of a fixed size over all the windows that `give_windows` gives its sink.
  ///
  /// Each row but the last is a layer: the matrix logarithm of the correlations between its channels. Which channels
  /// move together says how each sound is made, where their means blur all sounds into one. The last row has the
  /// means and deviations, which say more when there is only a vowel or a word.
  virtual Matrix summarise(const std::function<void(const WindowSink&)>& give_windows) const = 0;

  /// What `summarise` takes from one window: for each of its layers, a row for each frame that counts.
  virtual std::vector<Matrix> pooled_states(const EncoderWindow& window) const = 0;
};

}  // namespace isogloss
