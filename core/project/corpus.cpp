#include "core/project/corpus.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

auto* find_by_id(auto& recordings, RecordingId id) {
  const auto found = std::ranges::lower_bound(recordings, id, {}, &Recording::id);
  return found != recordings.end() && found->id == id ? &*found : nullptr;
}

/// In the order of FieldRole.
constexpr std::array kRoleMembers{&Corpus::speaker_field, &Corpus::place_field,    &Corpus::state_field,
                                  &Corpus::country_field, &Corpus::latitude_field, &Corpus::longitude_field};

}  // namespace

std::string role_name(FieldRole role) {
  return std::array{"speaker", "place", "state", "country", "latitude", "longitude"}.at(static_cast<std::size_t>(role));
}

const std::string& Recording::value(FieldId field) const {
  static const std::string none;
  const auto found = labels.find(field);
  return found == labels.end() ? none : found->second.value;
}

std::optional<Label> Recording::label(FieldId field) const {
  const auto found = labels.find(field);
  return found == labels.end() ? std::nullopt : std::optional(found->second);
}

const Recording* Corpus::find(RecordingId id) const { return find_by_id(recordings, id); }
Recording* Corpus::find(RecordingId id) { return find_by_id(recordings, id); }

std::optional<FieldId> Corpus::field_for(FieldRole role) const {
  return this->*kRoleMembers.at(static_cast<std::size_t>(role));
}
std::optional<FieldId>& Corpus::field_for(FieldRole role) {
  return this->*kRoleMembers.at(static_cast<std::size_t>(role));
}

const Field* Corpus::find_field(std::string_view name) const {
  const auto found = std::ranges::find(fields, fold_case(name), [](const Field& item) { return fold_case(item.name); });
  return found == fields.end() ? nullptr : &*found;
}

const Field& Corpus::field(std::string_view name) const {
  if (const Field* found = find_field(name)) return *found;
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  throw Error(phrase("The project has no field “{}”. {}", name,
                     names.empty() ? "Import a table of labels, or add a field in the window."
                                   : "It has " + list_in_words(names, 30) + "."));
}

bool Corpus::knows_speaker(const Recording& recording) const {
  return speaker_field && !recording.value(*speaker_field).empty();
}

const std::string& Corpus::speaker_of(const Recording& recording) const {
  return speaker_field && knows_speaker(recording) ? recording.value(*speaker_field) : recording.name;
}

std::string Corpus::place_of(const Recording& recording) const {
  std::string place = place_field ? recording.value(*place_field) : "";
  // "Lima, Peru" is whole, and the country field may then be where the speaker lives now.
  if (place.find(',') != std::string::npos) return place;
  for (const auto& part : {state_field, country_field}) {
    if (part && !recording.value(*part).empty()) place += (place.empty() ? "" : ", ") + recording.value(*part);
  }
  return place;
}

}  // namespace isogloss
