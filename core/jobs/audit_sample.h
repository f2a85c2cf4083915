#pragma once

#include <functional>

#include "core/base/monitor.h"
#include "core/eval/splits.h"
#include "core/features/sound_profile.h"
#include "core/project/corpus.h"
#include "core/project/run.h"

namespace isogloss {

/// One speaker's recordings of one class. An audit's tests count these, since recordings are not independent.
struct AuditedSpeaker {
  Case who;
  std::vector<const RunRecording*> items;
};

using RecordingText = std::function<std::string(const Recording&)>;

/// A run's recordings with their sound. It points into what it was made from.
class AuditSample {
 public:
  enum class Depth : bool { Quick, Full };

  /// `corpus` must hold all of the run's recordings. A quick sample hears only some hundreds of them.
  AuditSample(const Corpus& corpus, const Run& run, std::span<const RunRecording> items, Depth depth,
              const Monitor& monitor);

  const Corpus& corpus() const { return *corpus_; }
  const Run& run() const { return *run_; }
  std::span<const RunRecording> items() const { return items_; }
  /// Not those whose label is only an accepted suggestion.
  std::span<const AuditedSpeaker> speakers() const { return speakers_; }
  /// Of the recordings that were heard.
  const std::map<RecordingId, SoundProfile>& profiles() const { return profiles_; }
  /// A sentence to add to a finding about sound, with a space before it. Empty if all could be read.
  const std::string& unread_note() const { return unread_note_; }

  const Recording& recording(const RunRecording& item) const { return *corpus_->find(item.id); }
  /// The commonest among the speaker's recordings. Empty if none has any.
  std::string text_of(const AuditedSpeaker& speaker, const RecordingText& text) const;
  /// The mean over the speaker's recordings that have this part. Empty if none has.
  std::vector<float> mean_of(const AuditedSpeaker& speaker, std::vector<float> SoundProfile::* part) const;
  /// Whether a balanced accuracy of this size matters beside the model's own lead over chance.
  bool matters(double amount) const;

 private:
  std::vector<const RunRecording*> few_to_hear() const;
  void load_profiles(Depth depth, const Monitor& monitor);

  const Corpus* corpus_;
  const Run* run_;
  std::span<const RunRecording> items_;
  std::vector<AuditedSpeaker> speakers_;
  std::map<RecordingId, SoundProfile> profiles_;
  std::string unread_note_;
};

/// A finding that waits for its p-value to be corrected. Its standing and `meaning` hold if the test still passes then.
struct AuditCheck {
  Finding finding;
  std::string meaning;
  /// Said in its place if the test passes, but the figure is too small to matter.
  std::string if_slight;
  /// And if the test does not pass.
  std::string if_luck;
  /// Said last in any case, with a space before it.
  std::string footnote;
};

}  // namespace isogloss
