#include "core/audio/decoder.h"

#include <fstream>
#include <set>

#include "core/audio/ffmpeg_decoder.h"
#include "core/audio/sndfile_decoder.h"
#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {

std::unique_ptr<Decoder> open_decoder(const Path& path) {
  std::error_code failure;
  const auto size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(phrase("the file cannot be opened ({})", failure.message()));
  if (size == 0) throw Error(phrase("the file is empty"));
  if (!std::ifstream(path)) throw Error(phrase("the file may not be read"));

  auto decoder = open_with_sndfile(path);
  if (!decoder) decoder = open_with_ffmpeg(path);
  constexpr int kLowestRate = 1000;
  constexpr int kHighestRate = 768'000;
  if (decoder->sample_rate() < kLowestRate || decoder->sample_rate() > kHighestRate) {
    throw Error(
        phrase("its sample rate of {} Hz is outside {} to {} Hz", decoder->sample_rate(), kLowestRate, kHighestRate));
  }
  return decoder;
}

bool has_audio_extension(const Path& path) {
  static const std::set<std::string> extensions{
      ".3g2",  ".3ga",  ".3gp", ".aac", ".ac3", ".aif",  ".aifc", ".aiff", ".amr",  ".ape", ".asf", ".au",
      ".avi",  ".awb",  ".bwf", ".caf", ".dss", ".flac", ".flv",  ".m2ts", ".m4a",  ".m4b", ".m4v", ".mka",
      ".mkv",  ".mov",  ".mp2", ".mp3", ".mp4", ".mpeg", ".mpg",  ".mts",  ".mxf",  ".oga", ".ogg", ".ogv",
      ".opus", ".rf64", ".sph", ".spx", ".w64", ".wav",  ".wave", ".weba", ".webm", ".wma", ".wmv", ".wv"};
  return extensions.contains(fold_case(path.extension().string()));
}

bool looks_like_audio(const Path& path) {
  // Corpora hold as many of these as recordings, and looking into each would double the time of an import.
  static const std::set<std::string> companions{".csv", ".eaf",  ".isogloss", ".jpg",  ".json", ".lab",
                                                ".npy", ".part", ".pdf",      ".phn",  ".png",  ".textgrid",
                                                ".tsv", ".txt",  ".wrd",      ".xlsx", ".xml"};
  if (has_audio_extension(path)) return true;
  if (companions.contains(fold_case(path.extension().string()))) return false;
  return ffmpeg_knows(path) || open_with_sndfile(path) != nullptr;
}

}  // namespace isogloss
