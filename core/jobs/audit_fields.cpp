#include "core/jobs/audit_fields.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <sstream>

#include "core/base/text.h"
#include "core/jobs/classes.h"

namespace isogloss {
namespace {

constexpr std::string_view kSourceWords =
    " archive batch channel collection collector corpus dataset device engineer equipment fieldwork fieldworker "
    "interviewer lab mic microphone operator recorded recorder recording room session setup site source studio worker ";
constexpr std::string_view kTraitWords = " age gender sex ";
constexpr std::string_view kOriginWords =
    " accent accents area birthplace city community continent country county dialect district division hometown l1 "
    "lang language lat latitude locale locality location lon longitude nation nationality origin parish place province "
    "region residence state tongue town variant variety village zone ";
constexpr std::string_view kIdWords = " id no nr number ";

bool is_named_with(const std::string& name, std::string_view words) {
  std::string spaced = fold_case(name);
  std::ranges::replace_if(spaced, [](unsigned char letter) { return std::ispunct(letter) != 0; }, ' ');
  std::istringstream parts(spaced);
  for (std::string part; parts >> part;) {
    if (words.find(" " + part + " ") != std::string_view::npos) return true;
  }
  return false;
}

FieldKind kind_of_field(const AuditSample& sample, const Field& field, bool repeats_classes) {
  if (is_named_with(field.name, kSourceWords)) return FieldKind::Source;
  if (repeats_classes) return FieldKind::Restatement;
  if (is_named_with(field.name, kTraitWords)) return FieldKind::Trait;
  const bool is_origin =
      is_named_with(field.name, kOriginWords) ||
      std::ranges::any_of(kFieldRoles, [&](FieldRole role) { return sample.corpus().field_for(role) == field.id; });
  const std::string& label = sample.run().request.label;
  const bool is_label_an_origin = !is_named_with(label, kTraitWords) && !is_named_with(label, kSourceWords);
  return is_origin && is_label_an_origin ? FieldKind::Restatement : FieldKind::Other;
}

std::optional<AuditedField> examine_field(const AuditSample& sample, const Field& field) {
  AuditedField audited{.field = &field, .is_numeric = !natural_bands(sample.corpus(), field.id).empty()};
  std::map<std::string, std::set<std::size_t>> holders;
  std::size_t filled = 0;
  std::size_t as_class = 0;
  for (const AuditedSpeaker& speaker : sample.speakers()) {
    const std::string value = sample.text_of(speaker, audited.text());
    if (value.empty()) continue;
    ++filled;
    holders[value].insert(speaker.who.speaker);
    const std::string& name = sample.run().classes[speaker.who.label];
    as_class += fold_case(parent_class(value)) == fold_case(parent_class(name)) ? 1 : 0;
  }
  if (holders.size() < 2) return std::nullopt;
  audited.kind = kind_of_field(sample, field, 10 * as_class >= 8 * filled);

  const auto is_fraction = [](const auto& held) { return std::fmod(parse_number(held.first).value_or(0), 1) != 0; };
  const auto shared =
      static_cast<std::size_t>(std::ranges::count_if(holders, [](const auto& held) { return held.second.size() > 1; }));
  const bool is_measure =
      audited.is_numeric && (audited.kind == FieldKind::Trait || std::ranges::any_of(holders, is_fraction));
  if (!is_measure && 10 * shared < holders.size()) return std::nullopt;
  // The number of a session or a fieldworker is a name, and no amount.
  if (audited.kind == FieldKind::Source || is_named_with(field.name, kIdWords)) audited.is_numeric = false;
  return audited;
}

}  // namespace

RecordingText AuditedField::text() const {
  return [id = field->id](const Recording& recording) { return recording.value(id); };
}

std::vector<AuditedField> fields_to_audit(const AuditSample& sample) {
  const Corpus& corpus = sample.corpus();
  const TrainRequest& request = sample.run().request;
  std::vector<AuditedField> fields;
  for (const Field& field : corpus.fields) {
    if (field.id == sample.run().field || field.id == corpus.speaker_field ||
        &field == corpus.find_field(request.sub_label) || &field == corpus.find_field(request.fold_field))
      continue;
    if (const auto audited = examine_field(sample, field)) fields.push_back(*audited);
  }
  return fields;
}

}  // namespace isogloss
