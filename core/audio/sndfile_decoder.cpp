#include "core/audio/sndfile_decoder.h"

#include <sndfile.hh>

#include <mutex>
#include <vector>

namespace isogloss {
namespace {

class SndfileDecoder : public Decoder {
 public:
  explicit SndfileDecoder(const SndfileHandle& file)
      : file_(file), block_(static_cast<std::size_t>(kBlockFrames * file.channels())) {}

  int sample_rate() const override { return file_.samplerate(); }
  int channels() const override { return file_.channels(); }
  std::span<const float> next_block() override {
    return std::span(block_).first(static_cast<std::size_t>(file_.readf(block_.data(), kBlockFrames) * channels()));
  }

 private:
  static constexpr sf_count_t kBlockFrames = 16'384;
  SndfileHandle file_;
  std::vector<float> block_;
};

}  // namespace

std::unique_ptr<Decoder> open_with_sndfile(const Path& path) {
  static std::mutex opening;  // A failed open writes to libsndfile's globals.
  const std::scoped_lock lock(opening);
  const SndfileHandle file(path.c_str());
  const int encoding = file.format() & SF_FORMAT_SUBMASK;
  const bool is_mpeg = encoding >= SF_FORMAT_MPEG_LAYER_I && encoding <= SF_FORMAT_MPEG_LAYER_III;
  const bool is_guessed_from_name = (file.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_RAW;
  // A recorder that lost power leaves a header that promises no samples.
  if (file.error() != SF_ERR_NO_ERROR || file.frames() == 0 || is_mpeg || is_guessed_from_name) return nullptr;
  return std::make_unique<SndfileDecoder>(file);
}

}  // namespace isogloss
