#include "core/features/speech_network.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "core/base/for_each_cpu.h"
#include "core/base/installation.h"
#include "core/base/matrix.h"
#include "core/base/phrase.h"
#include "core/formats/safetensors.h"

namespace isogloss {
namespace {

constexpr std::size_t kSpectrumSize = 256;
constexpr std::size_t kSpectrumBins = kSpectrumSize / 2 + 1;
constexpr std::size_t kTaps = 3;

/// Adds `inputs` times the rows of `weights`, each as long as `sums`, which is a multiple of 64.
ISOGLOSS_FOR_EACH_CPU void add_products(std::span<const float> inputs, const float* weights, std::span<float> sums) {
  constexpr std::size_t kLanes = 64;
  for (std::size_t first = 0; first < sums.size(); first += kLanes) {
    std::array<float, kLanes> lanes{};
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      const float* row = weights + input * sums.size() + first;
      const float value = inputs[input];
#pragma omp simd
      for (std::size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += value * row[lane];
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane) sums[first + lane] += lanes[lane];
  }
}

float logistic(float value) { return 1 / (1 + std::exp(-value)); }
float quick_tanh(float value) { return 2 * logistic(2 * value) - 1; }

/// The tensor with its first index last, so that it has a column for each output.
Matrix read_by_output(SafetensorsReader& reader, const std::string& name, std::size_t outputs, std::size_t inputs = 1) {
  const TensorBytes tensor = reader.read(name);
  Matrix values(outputs, inputs);
  if (tensor.bytes.size() != values.values().size_bytes()) throw Error(phrase("{} has the wrong size", name));
  std::memcpy(values.values().data(), tensor.bytes.data(), tensor.bytes.size());
  return values.transposed();
}

}  // namespace

/// Three taps over frames that are padded with zeros, then a rectifier.
class SpeechNetwork::Convolution {
 public:
  Convolution(SafetensorsReader& reader, const std::string& name, std::size_t inputs, std::size_t outputs,
              std::size_t stride)
      : stride_(stride), bias_(read_by_output(reader, name + ".bias", outputs)), weights_(kTaps * inputs, outputs) {
    const Matrix by_input = read_by_output(reader, name + ".weight", outputs, inputs * kTaps);
    for (std::size_t row = 0; row < by_input.rows(); ++row)
      std::ranges::copy(by_input.row(row), weights_.row(row % kTaps * inputs + row / kTaps).begin());
  }

  Matrix operator()(const Matrix& frames) const {
    Matrix result((frames.rows() + stride_ - 1) / stride_, weights_.columns());
    for (std::size_t index = 0; index < result.rows(); ++index) {
      const std::size_t centre = index * stride_;
      const std::size_t first = centre == 0 ? 0 : centre - 1;
      const std::size_t count = std::min(centre + 2, frames.rows()) - first;
      std::ranges::copy(bias_.values(), result.row(index).begin());
      add_products(frames.values().subspan(first * frames.columns(), count * frames.columns()),
                   weights_.row((first + 1 - centre) * frames.columns()).data(), result.row(index));
    }
    for (float& value : result.values()) value = std::max(value, 0.0F);
    return result;
  }

 private:
  std::size_t stride_;
  Matrix bias_;
  /// A row for each tap and input.
  Matrix weights_;
};

struct SpeechNetwork::Weights {
  explicit Weights(SafetensorsReader reader)
      : convolutions{{{reader, "conv1", kSpectrumBins, 128, 1},
                      {reader, "conv2", 128, 64, 2},
                      {reader, "conv3", 64, 64, 2},
                      {reader, "conv4", 64, kUnits, 1}}},
        from_input(read_by_output(reader, "lstm_cell.weight_ih", 4 * kUnits, kUnits)),
        from_hidden(read_by_output(reader, "lstm_cell.weight_hh", 4 * kUnits, kUnits)),
        input_bias(read_by_output(reader, "lstm_cell.bias_ih", 4 * kUnits)),
        hidden_bias(read_by_output(reader, "lstm_cell.bias_hh", 4 * kUnits)),
        output(read_by_output(reader, "final_conv.weight", 1, kUnits)),
        output_bias(read_by_output(reader, "final_conv.bias", 1).values()[0]) {}

  static const Weights& installed() {
    static const Weights weights =
        with_context(phrase("The voice detector cannot be loaded. Install Isogloss again"),
                     [] { return Weights(SafetensorsReader(installation_folder() / ISOGLOSS_SPEECH_WEIGHTS)); });
    return weights;
  }

  std::array<Convolution, 4> convolutions;
  Matrix from_input;
  Matrix from_hidden;
  Matrix input_bias;
  Matrix hidden_bias;
  Matrix output;
  float output_bias;
};

SpeechNetwork::SpeechNetwork()
    : weights_(&Weights::installed()), spectrum_(hann_window(kSpectrumSize), kSpectrumSize) {}

float SpeechNetwork::judge(std::span<const float> samples) {
  std::array<float, kContext + kChunk + kContext> reflected{};
  std::copy_n(samples.rbegin() + 1, kContext, std::ranges::copy(samples, reflected.begin()).out);
  Matrix frames(4, kSpectrumBins);
  for (std::size_t frame = 0; frame < frames.rows(); ++frame) {
    std::ranges::transform(spectrum_(std::span(reflected).subspan(frame * kSpectrumSize / 2, kSpectrumSize)),
                           frames.row(frame).begin(), [](float power) { return std::sqrt(power); });
  }
  for (const Convolution& convolution : weights_->convolutions) frames = convolution(frames);

  // The LSTM's gates, in PyTorch's order: input, forget, cell, output.
  std::array<float, 4 * kUnits> gates{};
  std::ranges::transform(weights_->input_bias.values(), weights_->hidden_bias.values(), gates.begin(), std::plus());
  add_products(frames.values(), weights_->from_input.values().data(), gates);
  add_products(hidden_, weights_->from_hidden.values().data(), gates);
  float log_odds = weights_->output_bias;
  for (std::size_t unit = 0; unit < kUnits; ++unit) {
    cell_[unit] =
        logistic(gates[kUnits + unit]) * cell_[unit] + logistic(gates[unit]) * quick_tanh(gates[2 * kUnits + unit]);
    hidden_[unit] = logistic(gates[3 * kUnits + unit]) * quick_tanh(cell_[unit]);
    log_odds += std::max(hidden_[unit], 0.0F) * weights_->output.values()[unit];
  }
  return logistic(log_odds);
}

}  // namespace isogloss
