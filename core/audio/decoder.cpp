#include "core/audio/decoder.h"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "core/audio/ffmpeg_decoder.h"
#include "core/audio/sndfile_decoder.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace isogloss {

std::unique_ptr<Decoder> open_decoder(const Path& path) {
  std::error_code failure;
  const auto size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(fmt::format("the file cannot be opened ({})", failure.message()));
  if (size == 0) throw Error("the file is empty");
  if (!std::ifstream(path)) throw Error("the file may not be read");

  auto decoder = open_with_sndfile(path);
  if (!decoder) decoder = open_with_ffmpeg(path);
  constexpr int kLowestRate = 1000;
  constexpr int kHighestRate = 768'000;
  if (decoder->sample_rate() < kLowestRate || decoder->sample_rate() > kHighestRate) {
    throw Error(fmt::format("its sample rate of {} Hz is outside {} to {} Hz", decoder->sample_rate(), kLowestRate,
                            kHighestRate));
  }
  return decoder;
}

bool has_audio_extension(const Path& path) {
  static const std::set<std::string> extensions{
      ".3gp", ".aac", ".aif", ".aifc", ".aiff", ".amr", ".au",   ".bwf", ".caf", ".flac", ".m4a",  ".mka", ".mkv",
      ".mov", ".mp2", ".mp3", ".mp4",  ".oga",  ".ogg", ".opus", ".sph", ".w64", ".wav",  ".webm", ".wma"};
  return extensions.contains(fold_case(path.extension().string()));
}

bool looks_like_audio(const Path& path) { return has_audio_extension(path) || open_with_sndfile(path) != nullptr; }

}  // namespace isogloss
