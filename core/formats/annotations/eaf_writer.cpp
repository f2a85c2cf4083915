#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <map>

#include "core/base/phrase.h"
#include "core/formats/annotations/eaf.h"
#include "core/formats/annotations/eaf_frame.h"
#include "core/formats/annotations/format_parts.h"

namespace isogloss::eaf {
namespace {

bool is_from_elan(const Annotation& item) { return item.source_details.starts_with("<EAF"); }

Ticks to_millisecond(Ticks time) { return std::chrono::round<std::chrono::milliseconds>(time); }

/// XML cannot hold most control characters.
std::string legal_text(std::string text, Exchange& exchange) {
  const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; };
  if (std::erase_if(text, is_control) > 0)
    exchange.warnings.insert(phrase("Control characters within texts were left out."));
  return text;
}

/// One tier of the file.
struct Track {
  struct Written {
    std::string id;
    std::size_t start_slot = 0;
    std::size_t end_slot = 0;
  };

  Tier tier;
  pugi::xml_document details;
  pugi::xml_node node;
  std::string constraint;
  /// One for each annotation, once the tier is written.
  std::vector<Written> written;

  /// Null unless it came from ELAN.
  pugi::xml_node source() const { return details.document_element().child("TIER"); }
};

/// The annotations `first` to `first + count` of a tier lie within the annotation `parent` of its parent tier.
struct Family {
  std::size_t parent = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

bool obeys(std::span<const Annotation> children, TimeSpan parent, std::string_view constraint) {
  if (constraint == kSymbolicAssociation && children.size() > 1) return false;
  Ticks reached = parent.start;
  for (std::size_t index = 0; index < children.size(); ++index) {
    const TimeSpan span = children[index].span;
    if (constraint.starts_with("Symbolic") && span != part_of(parent, index, children.size())) return false;
    if (constraint == kTimeSubdivision && std::exchange(reached, span.end) != span.start) return false;
  }
  return constraint != kTimeSubdivision || reached == parent.end;
}

/// None unless every child has a parent, and lies within it as the constraint demands.
std::optional<std::vector<Family>> find_families(std::span<const Annotation> children,
                                                 std::span<const Annotation> parents, std::string_view constraint) {
  std::vector<Family> families;
  std::size_t next = 0;
  for (std::size_t parent = 0; parent < parents.size(); ++parent) {
    const TimeSpan whole = parents[parent].span;
    const std::size_t first = next;
    while (next < children.size() && children[next].span.start >= whole.start && children[next].span.end <= whole.end)
      ++next;
    if (next == first) continue;
    if (!obeys(children.subspan(first, next - first), whole, constraint)) return std::nullopt;
    families.push_back({parent, first, next - first});
  }
  return next == children.size() ? std::optional(families) : std::nullopt;
}

class Writer {
 public:
  Writer(std::span<const Tier> tiers, Exchange& exchange) : exchange_(&exchange) {
    for (const Tier& tier : tiers) add_tracks(tier);
  }

  std::string write() {
    std::vector<pugi::xml_node> sources;
    std::vector<Track*> parents_first;
    for (Track& track : tracks_) {
      if (!track.source().empty()) sources.push_back(track.details.document_element());
      parents_first.push_back(&track);
    }
    std::ranges::stable_sort(parents_first, {},
                             [](const Track* track) { return track->source().attribute("DEPTH").as_int(); });
    Frame frame(sources);
    for (Track& track : tracks_) start_tier(track, frame.root().append_child("TIER"));
    for (Track* track : parents_first) {
      write_tier(*track);
      const char* usual_type = track->tier.kind == TierKind::Points ? kPointsType.data() : "default-lt";
      set_value(
          track->node, "LINGUISTIC_TYPE_REF",
          frame.type_for(track->source().attribute("LINGUISTIC_TYPE_REF").as_string(usual_type), track->constraint));
      finished_.emplace(value_of(track->source(), "TIER_ID"), track);
    }
    write_slots(frame);
    return frame.finish(last_number_);
  }

 private:
  struct Slot {
    Ticks time{};
    bool is_aligned = true;
    std::vector<pugi::xml_attribute> uses;
  };

  void add_tracks(Tier tier) {
    for (Annotation& item : tier.annotations) {
      note_number(item);
      if (to_millisecond(item.span.start) < to_millisecond(item.span.end) ||
          (is_from_elan(item) && tier.kind == TierKind::Intervals))
        continue;
      item.span.end = to_millisecond(item.span.start) + kMillisecond;
      exchange_->warnings.insert(phrase("ELAN has no points, so each became an annotation of one millisecond."));
    }
    const bool is_as_it_came = std::ranges::all_of(tier.annotations, is_from_elan);
    for (Tier& lane : is_as_it_came ? std::vector{std::move(tier)} : without_overlaps(std::move(tier), *exchange_)) {
      Track& track = tracks_.emplace_back();
      track.details.load_string(lane.source_details.c_str(), kParseOptions);
      track.tier = std::move(lane);
    }
  }

  /// New annotations are numbered from above the old ones, such as "a17".
  void note_number(const Annotation& item) {
    constexpr std::string_view kLead = "<EAF ANNOTATION_ID=\"a";
    const std::string& details = item.source_details;
    std::uint32_t old = 0;
    if (details.starts_with(kLead))
      std::from_chars(details.data() + kLead.size(), details.data() + details.size(), old);
    last_number_ = std::max<std::size_t>(last_number_, old);
  }

  void start_tier(Track& track, pugi::xml_node node) {
    track.node = node;
    for (const pugi::xml_attribute attribute : track.source().attributes()) node.append_copy(attribute);
    for (const char* name : {"DEPTH", "CONSTRAINTS", "PARENT_REF"}) node.remove_attribute(name);
    const std::string wanted = legal_text(track.tier.name, *exchange_);
    std::string name = wanted;
    while (name.empty() || !tier_ids_.insert(name).second)
      name = fmt::format("{} {}", wanted.empty() ? "tier" : wanted, ++namesakes_[wanted] + 1);
    if (name != wanted)
      exchange_->warnings.insert(
          phrase("Each of ELAN's tiers needs a name of its own, so one “{}” became “{}”.", wanted, name));
    set_value(node, "TIER_ID", name);
  }

  void write_tier(Track& track) {
    const std::string_view parent_id = value_of(track.source(), "PARENT_REF");
    const std::string_view constraint = value_of(track.source(), "CONSTRAINTS");
    const auto& items = track.tier.annotations;
    for (auto [match, end] = finished_.equal_range(parent_id); !parent_id.empty() && match != end; ++match) {
      const Track& parent = *match->second;
      const auto families = find_families(items, parent.tier.annotations, constraint);
      if (!families || (parent.constraint.starts_with("Symbolic") && !constraint.starts_with("Symbolic"))) continue;
      track.constraint = constraint;
      set_value(track.node, "PARENT_REF", value_of(parent.node, "TIER_ID"));
      for (const auto& [index, first, count] : *families)
        write_family(track, std::span(items).subspan(first, count), &parent.written[index]);
      return;
    }
    if (!parent_id.empty()) {
      exchange_->warnings.insert(
          phrase("The tier “{}” no longer fits its parent “{}”, so it was written with times of its own.",
                 track.tier.name, parent_id));
    }
    write_family(track, items, nullptr);
  }

  void write_family(Track& track, std::span<const Annotation> items, const Track::Written* parent) {
    const bool is_symbolic = track.constraint.starts_with("Symbolic");
    const bool divides_time = track.constraint == kTimeSubdivision;
    bool shares_start = divides_time;
    std::size_t last_slot = divides_time ? parent->start_slot : 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const TimeSpan span = items[index].span;
      pugi::xml_node node =
          track.node.append_child("ANNOTATION").append_child(is_symbolic ? "REF_ANNOTATION" : "ALIGNABLE_ANNOTATION");
      const bool was_unaligned = fill(node, items[index]);
      Track::Written written{.id = std::string(value_of(node, "ANNOTATION_ID"))};
      if (is_symbolic) {
        set_value(node, "ANNOTATION_REF", parent->id);
        if (index > 0) set_value(node, "PREVIOUS_ANNOTATION", track.written.back().id);
      } else {
        const bool is_last = index + 1 == items.size();
        // A reader puts an unaligned slot midway between its neighbours, so it must still be there.
        const bool is_unaligned = was_unaligned && !is_last && items[index + 1].span.start == span.end &&
                                  std::chrono::abs(items[index + 1].span.length() - span.length()) <= Ticks(2);
        written.start_slot = shares_start ? last_slot : add_slot(span.start, true);
        written.end_slot = divides_time && is_last ? parent->end_slot : add_slot(span.end, !is_unaligned);
        slots_[written.start_slot].uses.push_back(node.append_attribute("TIME_SLOT_REF1"));
        slots_[written.end_slot].uses.push_back(node.append_attribute("TIME_SLOT_REF2"));
        shares_start = divides_time || is_unaligned;
        last_slot = written.end_slot;
      }
      track.written.push_back(std::move(written));
    }
  }

  /// Gives the node its id, text and old attributes. Returns whether its end was unaligned.
  bool fill(pugi::xml_node node, const Annotation& item) {
    pugi::xml_document details;
    details.load_string(item.source_details.c_str());
    const pugi::xml_node source = details.child("EAF");
    for (const char* name : {"ANNOTATION_ID", "EXT_REF", "LANG_REF", "SVG_REF"})
      node.append_copy(source.attribute(name));
    // ELAN would put the entry's text back over an edited one.
    if (value_of(source, "CVE_TEXT") == item.text) node.append_copy(source.attribute("CVE_REF"));
    std::string id(value_of(source, "ANNOTATION_ID"));
    while (id.empty() || !annotation_ids_.insert(id).second) id = fmt::format("a{}", ++last_number_);
    set_value(node, "ANNOTATION_ID", id);
    node.append_child("ANNOTATION_VALUE").text() = legal_text(item.text, *exchange_).c_str();
    return source.attribute("UNALIGNED_END").as_bool();
  }

  std::size_t add_slot(Ticks time, bool is_aligned) {
    slots_.push_back({time, is_aligned});
    return slots_.size() - 1;
  }

  void write_slots(Frame& frame) {
    std::ranges::stable_sort(slots_, {}, &Slot::time);
    const Ticks origin =
        frame.link_recording(*exchange_, slots_.empty() ? Ticks::max() : to_millisecond(slots_[0].time));
    pugi::xml_node order = frame.root().append_child("TIME_ORDER");
    std::size_t count = 0;
    for (auto& [time, is_aligned, uses] : slots_) {
      const std::string id = fmt::format("ts{}", ++count);
      for (pugi::xml_attribute use : uses) use = id.c_str();
      pugi::xml_node node = order.append_child("TIME_SLOT");
      node.append_attribute("TIME_SLOT_ID") = id.c_str();
      if (!is_aligned) continue;
      node.append_attribute("TIME_VALUE") = (to_millisecond(time) - origin) / kMillisecond;
      if (to_millisecond(time) != time)
        exchange_->warnings.insert(phrase("ELAN counts whole milliseconds, so times were rounded."));
    }
  }

  Exchange* exchange_;
  std::deque<Track> tracks_;
  /// By their ids in the files that they came from.
  std::multimap<std::string_view, const Track*> finished_;
  std::vector<Slot> slots_;
  std::set<std::string> tier_ids_;
  std::map<std::string, int> namesakes_;
  std::set<std::string> annotation_ids_;
  std::size_t last_number_ = 0;
};

}  // namespace

std::string write(std::span<const Tier> tiers, Exchange& exchange) { return Writer(tiers, exchange).write(); }

}  // namespace isogloss::eaf
