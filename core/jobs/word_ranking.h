#pragma once

#include <array>

#include "core/eval/separation.h"
#include "core/formats/delimited_text.h"
#include "core/jobs/frame_loader.h"
#include "core/jobs/talkers.h"

namespace isogloss {

struct RankingRequest {
  /// Two classes, or none for the two with most speakers.
  TalkerChoice talkers;
  FrameRequest frames;
  std::uint32_t seed = 0;
};

struct RankedWord {
  std::string text;
  /// Of each class.
  std::array<std::size_t, 2> speakers{};
  Separation separation;

  bool is_beyond_chance() const { return separation.p_value < 0.05; }
};

struct WordRanking {
  std::string model;
  std::vector<std::string> classes;
  /// The surest first.
  std::vector<RankedWord> words;

  /// In plain sentences.
  std::string verdict() const;
  Sheet numbers() const;
};

/// How well the sound of each text of a tier, by itself, tells two classes apart in speakers who were held out.
WordRanking rank_words(const Project& project, const RankingRequest& request, const Monitor& monitor);

}  // namespace isogloss
