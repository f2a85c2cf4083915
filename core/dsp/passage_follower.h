#pragma once

#include <cstdint>

#include "core/dsp/warping.h"

namespace isogloss {

/// What a passage is expected to sound like.
struct PassageSound {
  /// The first and the second half of each phone.
  Directions halves;
  /// Where each word's phones begin, and last how many there are. No word is empty.
  std::vector<std::size_t> first_phones;
  Directions silences;
};

struct HeardPhone {
  std::size_t phone = 0;
  FrameRange frames;

  bool operator==(const HeardPhone&) const = default;
};

struct HeardPassage {
  /// In order. A word has all of its phones or none.
  std::vector<HeardPhone> phones;
  /// The mean cosine of their frames with the expected ones.
  float likeness = 0;
};

/// Finds a passage in a stream of frames, by the Viterbi algorithm. Any word may be skipped, and anything may be said
/// between two words. It keeps no frames, so its memory does not grow with the recording.
class PassageFollower {
 public:
  explicit PassageFollower(const PassageSound& passage);

  void hear(const Directions& frames, std::size_t frame, bool is_quiet);
  HeardPassage finish();

 private:
  /// The best path to somewhere.
  struct Path {
    double score = -1e30;
    float cosines = 0;
    std::uint32_t last_step = 0;
  };
  /// Where a path entered a phone or a gap.
  struct Step {
    std::uint32_t previous = 0;
    std::uint32_t phone = 0;
    std::uint32_t frame = 0;
  };

  Path stepped(Path path, std::size_t phone);
  Path leaving(std::size_t phone) const;
  /// Fills `doors_`, and takes paths into the gaps.
  void pass_between_words();
  void advance_phone(std::size_t phone, const Path& entering);
  void drop_dead_steps();

  const PassageSound* passage_;
  std::vector<Path> halves_;
  /// Before each word, and after the last.
  std::vector<Path> gaps_;
  /// The best path that could begin each word now.
  std::vector<Path> doors_;
  /// The first stands for the start.
  std::vector<Step> steps_{1};
  std::size_t live_steps_ = 0;
  std::uint32_t frame_ = 0;
  std::vector<float> cosines_;
};

}  // namespace isogloss
