#include "core/jobs/audit_shortcuts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/base/parallel.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/eval/probes.h"
#include "core/jobs/classes.h"

namespace isogloss {
namespace {

/// Something that should not give the label away.
struct Shortcut {
  std::string name;
  /// Completes “From … alone”.
  std::string subject;
  /// What it means if it does.
  std::string meaning;
  Standing standing = Standing::Suspicious;
};

using SpeakerMeasures = std::function<std::vector<float>(const AuditedSpeaker&)>;

class ShortcutChecker {
 public:
  ShortcutChecker(const AuditSample& sample, std::stop_token stop) : sample_(&sample), stop_(std::move(stop)) {}

  AuditCheck non_speech() const {
    const Shortcut shortcut{"non-speech", phrase("the non-speech sound"),
                            phrase("The classes differ in room, noise or equipment, and the model may be hearing that. "
                                   "Record each class in several places, or leave out the odd recordings.")};
    std::vector<Case> cases;
    Matrix measures;
    Matrix tones;
    std::size_t unbroken = 0;
    for (const AuditedSpeaker& speaker : sample_->speakers()) {
      const std::vector<float> own_tones = sample_->mean_of(speaker, &SoundProfile::tones);
      if (own_tones.empty()) continue;
      std::vector<float> own = sample_->mean_of(speaker, &SoundProfile::background);
      unbroken += own.empty() ? 1 : 0;
      own.resize(SoundProfile::kBackgroundBands, NAN);
      own.push_back(std::ranges::max(own_tones));  // For hum whose frequency is not the same throughout a class.
      cases.push_back(speaker.who);
      add_row(measures, own);
      add_row(tones, own_tones);
    }
    const auto probe = probe_measures(cases, measures, tones, sample_->run().request.seed, stop_);
    AuditCheck check = describe(shortcut, probe);
    if (probe && probe->clue) {
      check.meaning = phrase("A steady tone near {:.0f} Hz tells most, and is strongest in “{}”. {}",
                             10 * std::round(tone_hz(probe->clue->column) / 10),
                             sample_->run().classes[probe->clue->label], check.meaning);
    }
    if (10 * unbroken > cases.size()) {
      check.footnote =
          phrase(" With no pause to measure, only steady tones count for {}.", count_of(unbroken, "speaker"));
    }
    check.footnote += sample_->unread_note();
    return check;
  }

  AuditCheck duration() const {
    return by_measures({"duration", "duration",
                        phrase("The classes differ in length, through speaking rate, fluency or what was said, and the "
                               "model may be hearing that more than pronunciation.")},
                       mean_over_items([this](const RunRecording& item) {
                         return to_seconds(Passage{&sample_->recording(item), item.spans}.duration());
                       }));
  }

  AuditCheck level() const {
    AuditCheck check =
        by_measures({"level", phrase("the recording level"),
                     phrase("The classes were recorded at different levels, and so perhaps on different equipment.")},
                    [this](const AuditedSpeaker& speaker) { return sample_->mean_of(speaker, &SoundProfile::levels); });
    check.footnote = sample_->unread_note();
    return check;
  }

  AuditCheck bandwidth() const {
    // Finer differences come from what is said.
    constexpr double kStepHz = 1000;
    return by_measures({"bandwidth", "bandwidth",
                        phrase("The classes came through different equipment or compression, which a model can hear.")},
                       mean_over_items([this](const RunRecording& item) {
                         return std::round(sample_->recording(item).audio.bandwidth_hz / kStepHz);
                       }));
  }

  AuditCheck codec() const {
    return by_texts(
        {"codec", phrase("the file format"),
         phrase("The classes differ in file type, sample rate, channels or bit rate, and so come from different "
                "sources. Converting the files would hide that from this check, but not from a model.")},
        [](const Recording& recording) -> std::string {
          std::error_code gone;
          const auto bytes = static_cast<double>(std::filesystem::file_size(recording.path, gone));
          if (gone) return {};
          const double octaves = std::log2(bytes / 125 / to_seconds(recording.audio.duration));
          return fmt::format("{} {:.0f}", file_format_of(recording), octaves);
        });
  }

  AuditCheck field(const AuditedField& audited) const {
    Shortcut shortcut{audited.check_name(), phrase("the field “{}”", audited.field->name), meaning_of(audited.kind),
                      audited.kind == FieldKind::Restatement ? Standing::Expected : Standing::Suspicious};
    if (!audited.is_numeric) return by_texts(shortcut, audited.text());
    return by_measures(shortcut, [&](const AuditedSpeaker& speaker) {
      const auto value = parse_number(sample_->text_of(speaker, audited.text()));
      return value ? std::vector{static_cast<float>(*value)} : std::vector<float>();
    });
  }

 private:
  static std::string meaning_of(FieldKind kind) {
    switch (kind) {
      case FieldKind::Source:
        return phrase("The classes come from different sources, and the model may be hearing the source.");
      case FieldKind::Trait:
        return phrase("The classes are not balanced for it, and the model may be hearing it in place of the label.");
      case FieldKind::Restatement:
        return phrase("That is to be expected of a field that says much the same as the label.");
      case FieldKind::Other:
        break;
    }
    return phrase("If it only restates the label, that is no fault. If it can be heard, the model may be hearing it.");
  }

  static void add_row(Matrix& table, std::span<const float> values) {
    if (table.empty()) table = Matrix(0, values.size());
    std::ranges::copy(values, table.add_row().begin());
  }

  static SpeakerMeasures mean_over_items(std::function<double(const RunRecording&)> measure) {
    return [measure = std::move(measure)](const AuditedSpeaker& speaker) {
      double sum = 0;
      for (const RunRecording* item : speaker.items) sum += measure(*item);
      return std::vector{static_cast<float>(sum / static_cast<double>(speaker.items.size()))};
    };
  }

  static AuditCheck describe(const Shortcut& shortcut, const std::optional<Probe>& probe) {
    if (!probe) {
      return {{.name = shortcut.name,
               .explanation = phrase("Whether {} gives the label away cannot be checked: it is not known for three "
                                     "speakers in each of two classes.",
                                     shortcut.subject)}};
    }
    return {.finding = {shortcut.name, shortcut.standing, probe->score, probe->chance, probe->p_value,
                        phrase("From {} alone, the label of {} is guessed with a balanced accuracy of {:.2f}, where "
                               "chance is {:.2f}",
                               shortcut.subject, count_of(probe->speakers, "speaker"), probe->score, probe->chance)},
            .meaning = shortcut.meaning,
            .if_slight = phrase("That is more than luck, but too little to explain the model's score."),
            .if_luck = probe->score > probe->chance ? phrase("Luck could give that.")
                                                    : phrase("That is no better than guessing.")};
  }

  /// Where all are alike there is nothing to test, and so nothing to correct for.
  static AuditCheck describe(const Shortcut& shortcut, const std::optional<Probe>& probe, std::size_t kinds) {
    if (!probe || kinds > 1) return describe(shortcut, probe);
    return {{shortcut.name, Standing::Clear, probe->chance, probe->chance, std::nullopt,
             phrase("All {} are alike in {}, so it cannot give the label away.", count_of(probe->speakers, "speaker"),
                    shortcut.subject)}};
  }

  AuditCheck by_measures(const Shortcut& shortcut, const SpeakerMeasures& measures_of) const {
    std::vector<Case> cases;
    Matrix measures;
    std::set<std::vector<float>> kinds;
    for (const AuditedSpeaker& speaker : sample_->speakers()) {
      const std::vector<float> own = measures_of(speaker);
      if (own.empty()) continue;
      cases.push_back(speaker.who);
      add_row(measures, own);
      kinds.insert(own);
    }
    return describe(shortcut, probe_measures(cases, measures, {}, sample_->run().request.seed, stop_), kinds.size());
  }

  AuditCheck by_texts(const Shortcut& shortcut, const RecordingText& text) const {
    std::vector<Case> cases;
    std::vector<std::size_t> values;
    std::map<std::string, std::size_t> numbers;
    for (const AuditedSpeaker& speaker : sample_->speakers()) {
      const std::string own = sample_->text_of(speaker, text);
      if (own.empty()) continue;
      cases.push_back(speaker.who);
      values.push_back(numbers.emplace(fold_case(own), numbers.size()).first->second);
    }
    return describe(shortcut, probe_values(cases, values, sample_->run().request.seed, stop_), numbers.size());
  }

  const AuditSample* sample_;
  std::stop_token stop_;
};

}  // namespace

std::vector<AuditCheck> check_shortcuts(const AuditSample& sample, std::span<const AuditedField> fields,
                                        const Monitor& monitor) {
  constexpr std::array kOfSound{&ShortcutChecker::non_speech, &ShortcutChecker::duration, &ShortcutChecker::level,
                                &ShortcutChecker::bandwidth, &ShortcutChecker::codec};
  const ShortcutChecker checker(sample, monitor.stop);
  std::vector<AuditCheck> checks(kOfSound.size() + fields.size());
  parallel_for(checks.size(), monitor, phrase("Looking for shortcuts"), [&](std::size_t index) {
    checks[index] =
        index < kOfSound.size() ? (checker.*kOfSound.at(index))() : checker.field(fields[index - kOfSound.size()]);
  });
  return checks;
}

std::string file_format_of(const Recording& recording) {
  return fmt::format("{} at {} Hz in {}", fold_case(recording.path.extension().string()), recording.audio.sample_rate,
                     count_of(static_cast<std::size_t>(recording.audio.channels), "channel"));
}

}  // namespace isogloss
