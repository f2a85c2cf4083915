// What the scripts beside this file need from the inside of Isogloss:
//   isogloss-probe states FOLDER AUDIO float32|fastest|int8 OUT    writes each hidden state as OUT/<layer>.npy
//   isogloss-probe layers|statistics FOLDER AUDIO...               prints the seconds taken to encode that far
//   isogloss-probe gflops                                          prints the rate of libtorch's matrix products

#include <fmt/core.h>

#include <cstdio>

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/features/encoder_statistics.h"
#include "core/features/encoder_windows.h"
#include "core/formats/npy.h"
#include "core/ml/engine.h"

namespace isogloss {
namespace {

void write_states(const Path& folder, const Path& audio, const std::string& precision, const Path& out) {
  std::vector<float> samples;
  stream_audio({.path = audio}, kEncoderRate, {},
               [&](std::span<const float> block) { samples.insert(samples.end(), block.begin(), block.end()); });
  const auto encoder =
      engine().load_encoder(folder, {.precision = precision == "float32" ? Precision::Float32 : Precision::Fastest,
                                     .allows_int8 = precision == "int8"});
  int layer = 0;
  for (const Matrix& state : encoder->hidden_states(samples))
    write_file(out / fmt::format("{}.npy", layer++), to_npy(state));
}

void time_encoding(bool summarises, const Path& folder, std::span<const std::string> files) {
  const auto encoder = engine().load_encoder(folder, {.callers = threads_for(files.size()), .allows_int8 = true});
  const auto encode = [&](std::size_t index) {
    const AudioSource source{.path = files[index]};
    if (summarises) {
      encoder_statistics(source, kEncoderRate, *encoder, {});
    } else {
      give_windows(source, kEncoderRate, {},
                   [&](const EncoderWindow& window) { encoder->hidden_state(window.samples, 10); });
    }
  };
  parallel_for(threads_for(files.size()), {}, "", encode);
  const Stopwatch watch;
  parallel_for(files.size(), {}, "", encode);
  fmt::print("{}\n", watch.seconds());
}

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 5 && words[0] == "states") {
    isogloss::write_states(words[1], words[2], words[3], words[4]);
  } else if (words.size() > 2 && (words[0] == "layers" || words[0] == "statistics")) {
    isogloss::time_encoding(words[0] == "statistics", words[1], std::span(words).subspan(2));
  } else if (words.size() == 1 && words[0] == "gflops") {
    fmt::print("{}\n", isogloss::engine().measure_gflops({}));
  } else {
    throw std::invalid_argument("Wrong usage: see the top of tests/bench/probe.cpp.");
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
