#pragma once

// Times the words and phones of a known text in each recording.

#include "core/features/text_aligner.h"
#include "core/jobs/frame_loader.h"
#include "core/jobs/model_tiers.h"

namespace isogloss {

constexpr std::string_view kWordTier = "words";
constexpr std::string_view kPhoneTier = "phones";

/// The models for which the aligner's costs were set, the usual one first.
std::vector<std::string> aligning_models();

/// Throws advice if it is not a plain text file.
std::string read_passage(const Path& file, const std::string& encoding = "UTF-8");

struct AlignRequest {
  /// What everyone read.
  std::string passage;
  /// If it is not empty, this field holds each recording's own text.
  std::string text_field;
  /// One of `spoken_languages`.
  std::string language = "en-us";
  std::string word_tier{kWordTier};
  std::string phone_tier{kPhoneTier};
  FrameRequest frames;
  /// Keeps even the recordings that seem to say something else.
  bool keeps_doubtful = false;
};

struct AlignedRecording {
  RecordingId recording{};
  std::string name;
  AlignedText text;
  /// It seems to say something else, or is hard to make out.
  bool is_doubtful = false;
  bool is_stored = false;

  std::vector<std::string> skipped_words() const;
};

struct Alignment {
  std::string model;
  std::vector<AlignedRecording> recordings;
  TierSwap tiers;

  /// In a sentence.
  std::string summary() const;
};

/// Stores a tier of words, one of phones and, where any were skipped, one of points such as "skipped words".
Alignment align_passage(Project& project, const AlignRequest& request, const Monitor& monitor);

}  // namespace isogloss
