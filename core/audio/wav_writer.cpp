#include "core/audio/wav_writer.h"

#include <sndfile.hh>

#include "core/base/error.h"

namespace isogloss {

void write_wav(const Path& path, std::span<const float> samples, int rate) {
  write_file(path, "");  // Makes the folder, and says more clearly than libsndfile why a path cannot be written.
  SndfileHandle file(path.c_str(), SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, rate);
  file.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
  if (file.write(samples.data(), std::ssize(samples)) != std::ssize(samples)) {
    throw Error("Cannot write " + path.string() + ": " + file.strError());
  }
}

}  // namespace isogloss
