#include "core/audio/wav_writer.h"

#include <sndfile.hh>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {

WavWriter::WavWriter(const Path& path, int rate) : path_(path) {
  write_file(path, "");  // Makes the folder, and says more clearly than libsndfile why a path cannot be written.
  file_ = std::make_unique<SndfileHandle>(path.c_str(), SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, rate);
  file_->command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
  file_->command(SFC_SET_UPDATE_HEADER_AUTO, nullptr, SF_TRUE);
}

WavWriter::~WavWriter() = default;

void WavWriter::append(std::span<const float> samples) {
  if (file_->write(samples.data(), std::ssize(samples)) != std::ssize(samples))
    throw Error(phrase("Cannot write {}: {}", path_.string(), file_->strError()));
}

}  // namespace isogloss
