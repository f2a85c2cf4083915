#include "core/ml/encoders/integer_kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>
#include <span>

#include "core/ml/runtime/instructions.h"

namespace isogloss::ml {
namespace {

constexpr std::size_t kLineOutputs = 16;
constexpr std::size_t kTileRows = 6;
constexpr std::size_t kWidestTile = 64;
/// So many rows share one reading of the weights.
constexpr std::size_t kBlockRows = 16 * kTileRows;
/// Adding this rounds a float, and leaves the integer in its lowest bits.
constexpr float kRounder = 0x1.8p23F;

constexpr std::size_t round_up(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit * unit; }

/// Room for rows that each start a line of the cache.
struct Scratch {
  Scratch(std::size_t count, std::size_t size)
      : lines(count * round_up(size, kLineOutputs) / kLineOutputs),
        rows{lines[0].data(), count, size, round_up(size, kLineOutputs)} {}

  struct alignas(64) Line : std::array<float, kLineOutputs> {};
  std::vector<Line> lines;
  FloatRows rows;
};

// In each of these, `add_dot` multiplies the 16-bit or 8-bit parts of each 32-bit word and adds them to `sums`.
#ifdef __x86_64__
struct Avx2Dot {
  using Words [[gnu::vector_size(32)]] = std::int32_t;
  using Floats [[gnu::vector_size(32)]] = float;
  static constexpr std::size_t kTileVectors = 2;
  template <class>
  [[gnu::target("avx2")]] static void add_dot(Words& sums, std::int32_t inputs, const Words& weights) {
    sums += Words(_mm256_madd_epi16(_mm256_set1_epi32(inputs), __m256i(weights)));
  }
  [[gnu::flatten, gnu::target("avx2,fma")]] static void run(const auto& work) { work(Avx2Dot()); }
};

struct AvxVnniDot : Avx2Dot {
  template <class Input>
  [[gnu::target("avxvnni")]] static void add_dot(Words& sums, std::int32_t inputs, const Words& weights) {
    sums =
        Words(sizeof(Input) == 1 ? _mm256_dpbusd_avx_epi32(__m256i(sums), _mm256_set1_epi32(inputs), __m256i(weights))
                                 : _mm256_dpwssd_avx_epi32(__m256i(sums), _mm256_set1_epi32(inputs), __m256i(weights)));
  }
  [[gnu::flatten, gnu::target("avxvnni,fma")]] static void run(const auto& work) { work(AvxVnniDot()); }
};

struct Avx512VnniDot {
  using Words [[gnu::vector_size(64)]] = std::int32_t;
  using Floats [[gnu::vector_size(64)]] = float;
  static constexpr std::size_t kTileVectors = 4;
  template <class Input>
  [[gnu::target("avx512vnni")]] static void add_dot(Words& sums, std::int32_t inputs, const Words& weights) {
    sums = Words(sizeof(Input) == 1 ? _mm512_dpbusd_epi32(__m512i(sums), _mm512_set1_epi32(inputs), __m512i(weights))
                                    : _mm512_dpwssd_epi32(__m512i(sums), _mm512_set1_epi32(inputs), __m512i(weights)));
  }
  [[gnu::flatten, gnu::target("avx512vnni,avx512bw,avx512vl,avx512dq,fma")]] static void run(const auto& work) {
    work(Avx512VnniDot());
  }
};
#endif

/// Calls `work` with one of those, and with all that it calls compiled for those instructions.
void with_dot([[maybe_unused]] DotInstructions instructions, [[maybe_unused]] const auto& work) {
#ifdef __x86_64__
  if (instructions == DotInstructions::Avx512Vnni) return Avx512VnniDot::run(work);
  if (instructions == DotInstructions::AvxVnni) return AvxVnniDot::run(work);
  Avx2Dot::run(work);
#endif
}

/// Within 1e-4 of 2^`power` up to ±30. From there to ±4 million it stays about level, away from slow subnormal numbers.
float quick_exp2(float power) {
  constexpr auto kZero = std::bit_cast<std::int32_t>(kRounder);
  const float rounded = power + kRounder;
  const float rest = power - (rounded - kRounder);
  // NOLINTNEXTLINE(modernize-use-std-numbers): fitted, and only near ln 2
  const float near_one = 0.99992807F + rest * (0.69326099F + rest * (0.24261112F + rest * 0.05517166F));
  const std::int32_t whole = std::min(std::max(std::bit_cast<std::int32_t>(rounded), kZero - 30), kZero + 30);
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(near_one) + (whole << 23));
}

template <class Integer>
Integer nearest(float value) {
  return static_cast<Integer>(std::bit_cast<std::int32_t>(value + kRounder));
}

/// Within 4e-5, with the normal distribution as a logistic function of a polynomial.
float quick_gelu(float value) {
  const float square = std::min(value * value, 50.0F);
  return value / (1 + quick_exp2(value * (-2.3011213F + square * (-0.10677572F + square * 0.00101426F))));
}

/// value = (integer − zero) · step
struct IntegerScale {
  float step = 1;
  float zero = 0;
};

/// Scaled to this length, two rows have no value above 16 bits and no product above 32.
constexpr float kRowLength = 32'000;
constexpr float kLeastStep = 1e-18F;

template <class Integer>
IntegerScale fit_scale(const float* values, std::size_t size) {
  if constexpr (sizeof(Integer) == 2) {
    float squares = 0;
#pragma omp simd reduction(+ : squares)
    for (std::size_t i = 0; i < size; ++i) squares += values[i] * values[i];
    return {std::max(std::sqrt(squares) / kRowLength, kLeastStep)};
  }
  float low = 0;
  float high = 0;
#pragma omp simd reduction(min : low) reduction(max : high)
  for (std::size_t i = 0; i < size; ++i) {
    const float value = values[i];
    low = value < low ? value : low;
    high = value > high ? value : high;
  }
  if (std::is_signed_v<Integer>) return {std::max({high / 127, -low / 127, kLeastStep})};
  const float step = std::max((high - low) / 254, kLeastStep);
  return {step, std::nearbyint(-low / step)};
}

/// Rows of integers, with zeros after them to fill whole words and tiles.
template <class Integer>
struct IntegerRows {
  IntegerRows(std::size_t count, std::size_t row_size)
      : stride(round_up(row_size, 4 / sizeof(Integer))), integers(round_up(count, kTileRows) * stride), scales(count) {}

  Integer* operator[](std::size_t row) { return &integers[row * stride]; }

  void set(FloatRows rows) {
    for (std::size_t row = 0; row < rows.count; ++row) {
      const float* const values = rows[row];
      const IntegerScale scale = scales[row] = fit_scale<Integer>(values, rows.size);
      Integer* const to = (*this)[row];
#pragma omp simd
      for (std::size_t i = 0; i < rows.size; ++i) to[i] = nearest<Integer>(values[i] * (1 / scale.step) + scale.zero);
    }
  }

  std::size_t words() const { return stride / (4 / sizeof(Integer)); }
  std::int32_t word(std::size_t index) const {
    std::int32_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(integers.data()) + 4 * index, 4);
    return bits;
  }

  std::size_t stride;
  std::vector<Integer> integers;
  std::vector<IntegerScale> scales;
};

template <class Weight>
PackedLayer pack_integers(FloatRows weights, IntegerFormat format) {
  IntegerRows<Weight> row(1, weights.size);
  const std::size_t padded = round_up(weights.count, kWidestTile);
  const std::size_t words = row.words();
  PackedLayer layer{format, weights.count, std::vector<PackedLayer::Line>(padded / kLineOutputs * words)};
  layer.steps = layer.sums = layer.bias = std::vector<float>(padded);
  for (std::size_t output = 0; output < weights.count; ++output) {
    row.set(weights.rows(output, 1));
    PackedLayer::Line* const lines = layer.lines.data() + output / kLineOutputs * words;
    for (std::size_t word = 0; word < words; ++word) lines[word].words[output % kLineOutputs] = row.word(word);
    layer.steps[output] = row.scales[0].step;
    layer.sums[output] = static_cast<float>(std::accumulate(row[0], row[0] + weights.size, 0));
  }
  return layer;
}

/// The product of a few rows and a few outputs, summed in registers.
template <class Dot, class Input>
void multiply_tile(const IntegerRows<Input>& input, const PackedLayer& layer, std::size_t top, std::size_t left,
                   FloatRows output) {
  using Words = typename Dot::Words;
  using Floats = typename Dot::Floats;
  constexpr std::size_t kVectors = Dot::kTileVectors;
  constexpr std::size_t kLanes = sizeof(Words) / 4;
  const std::size_t words = input.words();
  const PackedLayer::Line* const lines = &layer.lines[left / kLineOutputs * words];
  std::array<std::array<Words, kVectors>, kTileRows> sums{};
  for (std::size_t word = 0; word < words; ++word) {
#pragma GCC unroll 24
    for (std::size_t cell = 0; cell < kTileRows * kVectors; ++cell) {
      const std::size_t row = cell / kVectors;
      const std::size_t column = cell % kVectors * kLanes;
      Words weights{};
      std::memcpy(&weights, &lines[column / kLineOutputs * words + word].words[column % kLineOutputs], sizeof weights);
      Dot::template add_dot<Input>(sums[row][cell % kVectors], input.word((top + row) * words + word), weights);
    }
  }
  const IntegerScale* const scales = &input.scales[top];
#pragma GCC unroll 4
  for (std::size_t part = 0; part < kVectors; ++part) {
    const std::size_t column = left + part * kLanes;
    if (column >= output.size) break;
    Floats weight_sums{};
    Floats steps{};
    Floats bias{};
    std::memcpy(&weight_sums, &layer.sums[column], sizeof(Floats));
    std::memcpy(&steps, &layer.steps[column], sizeof(Floats));
    std::memcpy(&bias, &layer.bias[column], sizeof(Floats));
#pragma GCC unroll 6
    for (std::size_t row = 0; row < kTileRows; ++row) {
      if (top + row >= output.count) break;
      Floats units = __builtin_convertvector(sums[row][part], Floats);
      if (sizeof(Input) == 1) units -= scales[row].zero * weight_sums;
      const Floats result = units * scales[row].step * steps + bias;
      std::memcpy(output[top + row] + column, &result, sizeof result);
    }
  }
}

template <class Dot, class Input>
void multiply_rows(const IntegerRows<Input>& input, const PackedLayer& layer, FloatRows output) {
  for (std::size_t left = 0; left < output.size; left += Dot::kTileVectors * sizeof(typename Dot::Words) / 4) {
    for (std::size_t top = 0; top < output.count; top += kTileRows) multiply_tile<Dot>(input, layer, top, left, output);
  }
}

template <class Input>
void apply_integers(const PackedLayer& layer, FloatRows input, FloatRows output) {
  IntegerRows<Input> block(std::min(input.count, kBlockRows), input.size);
  with_dot(layer.format.instructions, [&]<class Dot>(Dot) {
    for (std::size_t top = 0; top < input.count; top += kBlockRows) {
      block.set(input.rows(top, kBlockRows));
      multiply_rows<Dot>(block, layer, output.rows(top, kBlockRows));
    }
  });
}

/// Writes a query's weight for each key, as a share of `top` for the highest. Returns their sum before rounding.
template <class Input>
float exponentiate(float* scores, std::size_t keys, float gain, float top, Input* weights) {
  float highest = scores[0];
#pragma omp simd reduction(max : highest)
  for (std::size_t key = 0; key < keys; ++key) highest = scores[key] > highest ? scores[key] : highest;
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t key = 0; key < keys; ++key) {
    scores[key] = quick_exp2((scores[key] - highest) * gain);
    sum += scores[key];
  }
#pragma omp simd
  for (std::size_t key = 0; key < keys; ++key) weights[key] = nearest<Input>(scores[key] * top);
  return sum * top;
}

/// A layer from `inputs` weights, one for each frame, to the weighted values. Their mean is its bias, so the many
/// weights that round to zero count towards the mean and are not lost.
template <class Weight>
PackedLayer pack_values(FloatRows values, std::size_t inputs, IntegerFormat format) {
  std::vector<float> means(round_up(values.size, kWidestTile));
  for (std::size_t frame = 0; frame < values.count; ++frame) {
    for (std::size_t channel = 0; channel < values.size; ++channel)
      means[channel] += values[frame][channel] * (1 / static_cast<float>(values.count));
  }
  const Scratch channels(values.size, inputs);
  for (std::size_t top = 0; top < values.count; top += kLineOutputs) {
    const FloatRows band = values.rows(top, kLineOutputs);
    for (std::size_t channel = 0; channel < values.size; ++channel) {
      for (std::size_t frame = 0; frame < band.count; ++frame)
        channels.rows[channel][top + frame] = band[frame][channel] - means[channel];
    }
  }
  PackedLayer layer = pack_integers<Weight>(channels.rows, format);
  layer.bias = std::move(means);
  return layer;
}

template <class Input>
void attend_with(IntegerFormat format, FloatRows queries, FloatRows keys, FloatRows values, FloatRows output) {
  using Weight = std::make_signed_t<Input>;
  constexpr std::size_t kQueries = 4 * kTileRows;
  const std::size_t padded = round_up(keys.count, kWidestTile);
  const float gain = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(keys.size));
  const float top_weight = sizeof(Input) == 1 ? 255 : 2 * kRowLength / std::sqrt(static_cast<float>(padded));
  const Scratch scores(kQueries, padded);
  IntegerRows<Input> asking(kQueries, queries.size);
  IntegerRows<Input> weights(kQueries, padded);
  with_dot(format.instructions, [&]<class Dot>(Dot) {
    PackedLayer by_key = pack_integers<Weight>(keys, format);
    std::ranges::fill(std::span(by_key.bias).subspan(keys.count), -1e6F);  // The padding gets no weight.
    const PackedLayer by_value = pack_values<Weight>(values, padded, format);
    for (std::size_t top = 0; top < queries.count; top += kQueries) {
      const FloatRows block = queries.rows(top, kQueries);
      asking.set(block);
      multiply_rows<Dot>(asking, by_key, scores.rows.rows(0, block.count));
      for (std::size_t row = 0; row < block.count; ++row)
        weights.scales[row] = {1 / exponentiate(scores.rows[row], padded, gain, top_weight, weights[row])};
      multiply_rows<Dot>(weights, by_value, output.rows(top, kQueries));
    }
  });
}

}  // namespace

std::optional<DotInstructions> best_dot_instructions() {
#ifdef __x86_64__
  const auto has = [](auto support) { return static_cast<bool>(support); };
  const bool is_wide = usable_instructions() >= Instructions::Avx512;
  if (usable_instructions() == Instructions::Any || (is_wide && has(__builtin_cpu_supports("amx-bf16")))) return {};
  if (is_wide && has(__builtin_cpu_supports("avx512vnni"))) return DotInstructions::Avx512Vnni;
  const bool has_vnni = has(__builtin_cpu_supports("avxvnni")) && environment("ONEDNN_MAX_CPU_ISA") != "AVX2";
  return has_vnni ? DotInstructions::AvxVnni : DotInstructions::Avx2;
#else
  return {};
#endif
}

PackedLayer pack_layer(FloatRows weights, const float* bias, IntegerFormat format) {
  PackedLayer layer = (format.is_int8() ? pack_integers<std::int8_t> : pack_integers<std::int16_t>)(weights, format);
  std::copy_n(bias, weights.count, layer.bias.begin());
  return layer;
}

void apply_layer(const PackedLayer& layer, FloatRows input, FloatRows output) {
  (layer.format.is_int8() ? apply_integers<std::uint8_t> : apply_integers<std::int16_t>)(layer, input, output);
}

void apply_feed_forward(const PackedLayer& widen, const PackedLayer& narrow, FloatRows input, FloatRows output) {
  const Scratch wide(std::min(input.count, kBlockRows), widen.outputs);
  for (std::size_t top = 0; top < input.count; top += kBlockRows) {
    const FloatRows block = input.rows(top, kBlockRows);
    const FloatRows middle = wide.rows.rows(0, block.count);
    apply_layer(widen, block, middle);
    with_dot(widen.format.instructions, [&](auto) {
      for (float& value : std::span(middle[0], middle[middle.count])) value = quick_gelu(value);
    });
    apply_layer(narrow, middle, output.rows(top, kBlockRows));
  }
}

void attend(IntegerFormat format, FloatRows queries, FloatRows keys, FloatRows values, FloatRows output) {
  (format.is_int8() ? attend_with<std::uint8_t> : attend_with<std::int16_t>)(format, queries, keys, values, output);
}

}  // namespace isogloss::ml
