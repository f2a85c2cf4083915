#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isogloss {

/// What splitting needs to know of a recording. Speakers and classes are numbered from 0.
struct Case {
  std::size_t speaker = 0;
  std::size_t label = 0;
  /// False for a label that came from a model: it may teach, but never judge.
  bool is_truth = true;
};

/// Positions in a list of cases.
using CaseIndices = std::vector<std::size_t>;

/// No speaker is in more than one part.
struct Fold {
  CaseIndices training;
  /// For early stopping and calibration. Empty where speakers are too few to spare.
  CaseIndices validation;
  CaseIndices test;
};

/// For each class, the speakers who have most of their cases in it.
std::vector<std::vector<std::size_t>> speakers_by_class(std::span<const Case> cases);

/// Deals the speakers of each class evenly to `count` folds, or as many as there are speakers, so that every case is
/// tested once. A count of 1 gives a single fold that tests a tenth of the speakers.
std::vector<Fold> split_by_speaker(std::span<const Case> cases, std::size_t count, std::uint32_t seed);

/// Folds that test the given speakers. `fold_of_speaker` counts from 0.
std::vector<Fold> split_as_given(std::span<const Case> cases, std::span<const std::size_t> fold_of_speaker);

/// Moves a ninth of each class's training speakers to validation, unless most classes have fewer than five.
void hold_out_validation(std::span<const Case> cases, Fold& fold, std::uint32_t seed);

/// At most `most` of each class, in their old order, drawn from as many different speakers as can be.
CaseIndices cap_classes(std::span<const Case> cases, const CaseIndices& from, std::size_t most, std::uint32_t seed);

/// The singing paper's undersampling cuts the two largest classes to the size of the third; here, never below 40.
std::size_t undersampling_cap(std::span<const Case> cases, const CaseIndices& from);

}  // namespace isogloss
