#pragma once

#include "core/formats/delimited_text.h"
#include "core/jobs/talkers.h"

namespace isogloss {

/// By its first letter, in the IPA or in ARPAbet.
bool is_vowel(const std::string& phone);

struct VowelRequest {
  TalkerChoice talkers;
  /// The intervals to place. None for all vowels. Speakers are normalised by all their vowels either way.
  std::vector<std::string> texts;
};

struct FormantPair {
  double f1 = 0;
  double f2 = 0;
};

/// One vowel of one class, in which each speaker counts once.
struct ClassVowel {
  std::string text;
  /// A place among the classes.
  std::size_t group = 0;
  std::size_t speakers = 0;
  std::size_t tokens = 0;
  FormantPair hz;
  /// By Lobanov's method: in standard deviations of each speaker's own vowels from their centre.
  FormantPair normalised;
  /// The standard error of that. Zero for a single speaker.
  FormantPair error;
};

struct VowelSpace {
  std::vector<std::string> classes;
  /// In order of text, then of class.
  std::vector<ClassVowel> vowels;

  Sheet numbers() const;
};

VowelSpace measure_vowels(const Project& project, const VowelRequest& request, const Monitor& monitor);

}  // namespace isogloss
