
#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/eaf.h"
#include "core/formats/annotations/eaf_parts.h"
#include "core/formats/annotations/format_parts.h"

namespace isogloss::eaf {
namespace {

using Nodes = std::vector<pugi::xml_node>;

std::string declared_encoding(const std::string& head) {
  const std::string declaration = head.substr(0, head.find("?>")) + "?>";
  pugi::xml_document document;
  document.load_string(declaration.c_str(), pugi::parse_declaration | pugi::parse_fragment);
  return document.first_child().attribute("encoding").as_string("UTF-8");
}

Nodes annotations_in(pugi::xml_node tier, const char* kind) {
  Nodes found;
  for (const pugi::xml_node wrapper : tier.children("ANNOTATION")) {
    for (const pugi::xml_node node : wrapper.children(kind)) found.push_back(node);
  }
  return found;
}

/// Those that divide one parent, each after its PREVIOUS_ANNOTATION, and otherwise as the file lists them.
Nodes in_sequence(const Nodes& siblings) {
  std::set<std::string_view> ids;
  for (const pugi::xml_node node : siblings) ids.insert(value_of(node, "ANNOTATION_ID"));
  std::map<std::string_view, pugi::xml_node> followers;
  Nodes leaders;
  for (const pugi::xml_node node : siblings) {
    const std::string_view previous = value_of(node, "PREVIOUS_ANNOTATION");
    if (previous.empty() || !ids.contains(previous) || !followers.emplace(previous, node).second)
      leaders.push_back(node);
  }
  Nodes sequence;
  for (const pugi::xml_node leader : leaders) {
    sequence.push_back(leader);
    while (const auto follower = followers.extract(value_of(sequence.back(), "ANNOTATION_ID")))
      sequence.push_back(follower.mapped());
  }
  return sequence.size() == siblings.size() ? sequence : siblings;
}

std::string text_of(pugi::xml_node annotation) {
  std::string text;
  for (const pugi::xml_node piece : annotation.child("ANNOTATION_VALUE").children()) text += piece.value();
  return text;
}

Annotation make_annotation(pugi::xml_node node, TimeSpan span, bool is_end_unaligned) {
  const std::string text = text_of(node);
  pugi::xml_document details;
  pugi::xml_node kept = details.append_child("EAF");
  for (const char* name : {"ANNOTATION_ID", "EXT_REF", "LANG_REF", "CVE_REF", "SVG_REF"})
    kept.append_copy(node.attribute(name));
  if (!value_of(node, "CVE_REF").empty()) kept.append_attribute("CVE_TEXT") = text.c_str();
  if (is_end_unaligned) kept.append_attribute("UNALIGNED_END") = true;
  return {.span = span,
          .text = text,
          .signature = {.author = std::string(value_of(node.parent().parent(), "ANNOTATOR"))},
          .source_details = xml_text(kept)};
}

class Reader {
 public:
  Reader(std::string text, Exchange& exchange) : text_(std::move(text)), exchange_(&exchange) {
    const auto result = document_.load_buffer(text_.data(), text_.size(), kParseOptions, pugi::encoding_utf8);
    if (result.status != pugi::status_ok)
      throw fault_at(result.offset, phrase("the XML is faulty ({}).", result.description()));
    root_ = document_.child("ANNOTATION_DOCUMENT");
    if (root_.empty()) throw NotAnnotations(phrase("it has no ANNOTATION_DOCUMENT."));
    origin_ = origin_of(find_medium(root_.child("HEADER"), exchange.audio));
  }

  std::vector<Tier> read() {
    read_slots();
    estimate_slots();
    const Nodes nodes(root_.children("TIER").begin(), root_.children("TIER").end());
    const std::vector<int> depths = depths_of(nodes);
    std::vector<std::size_t> parents_first(nodes.size());
    std::iota(parents_first.begin(), parents_first.end(), 0);
    std::ranges::stable_sort(parents_first, {}, [&](std::size_t index) { return depths[index]; });
    std::vector<Tier> tiers(nodes.size());
    for (const std::size_t index : parents_first) tiers[index] = read_tier(nodes[index]);
    keep_details(nodes, depths, tiers);
    return tiers;
  }

 private:
  struct Slot {
    /// In the recording. An estimate until `is_placed`.
    Ticks time{};
    bool is_aligned = false;
    bool is_placed = false;
  };

  Error fault_at(std::ptrdiff_t offset, const std::string& cause) const {
    return Error{phrase("line {}: {}", line_at(text_, static_cast<std::size_t>(offset)), cause)};
  }
  Error fault(pugi::xml_node node, const std::string& cause) const { return fault_at(node.offset_debug(), cause); }

  void read_slots() {
    const pugi::xml_node header = root_.child("HEADER");
    if (value_of(header, "TIME_UNITS").ends_with("frames"))
      throw fault(header, phrase("its times count video frames, not milliseconds."));
    for (const pugi::xml_node node : root_.child("TIME_ORDER").children("TIME_SLOT")) {
      slot_numbers_[value_of(node, "TIME_SLOT_ID")] = slots_.size();
      Slot& slot = slots_.emplace_back();
      const std::string value = tidy_text(value_of(node, "TIME_VALUE"));
      if (value.empty() || value == "-1") continue;  // Early versions of ELAN wrote -1 for no time.
      const auto milliseconds = parse_number(value);
      const auto time = milliseconds ? plausible_time(*milliseconds / 1000 + to_seconds(origin_)) : std::nullopt;
      if (!time) throw fault(node, phrase("“{}” is not a time in milliseconds.", value));
      slot = {*time, true, true};
    }
  }

  /// From the aligned slots before and after each in the file's order, for slots that no chain of annotations places.
  void estimate_slots() {
    Ticks before = origin_;
    for (std::size_t first = 0, next = 0; first < slots_.size(); first = ++next) {
      while (next < slots_.size() && !slots_[next].is_aligned) ++next;
      const Ticks after = next < slots_.size() ? slots_[next].time : std::max(before, exchange_->duration);
      for (std::size_t index = first; index < next; ++index)
        slots_[index].time = boundary_of({before, after}, index - first + 1, next - first + 1);
      before = after;
    }
  }

  std::vector<int> depths_of(const Nodes& tiers) const {
    constexpr int kDeepest = 100;
    std::map<std::string_view, std::string_view> parents;
    for (const pugi::xml_node tier : tiers) {
      if (!value_of(tier, "PARENT_REF").empty()) parents[value_of(tier, "TIER_ID")] = value_of(tier, "PARENT_REF");
    }
    std::vector<int> depths(tiers.size());
    for (std::size_t index = 0; index < tiers.size(); ++index) {
      for (auto link = parents.find(value_of(tiers[index], "TIER_ID")); link != parents.end();
           link = parents.find(link->second)) {
        if (++depths[index] > kDeepest) throw fault(tiers[index], phrase("this tier's parents go round in a circle."));
      }
    }
    return depths;
  }

  Slot* slot_of(pugi::xml_node node, const char* attribute) {
    const auto found = slot_numbers_.find(value_of(node, attribute));
    if (found == slot_numbers_.end())
      throw fault(node, phrase("there is no time slot “{}”.", value_of(node, attribute)));
    return &slots_[found->second];
  }

  /// Spreads each chain of annotations evenly between the placed slots at its ends.
  static void place_slots(const std::vector<std::pair<Slot*, Slot*>>& links) {
    std::unordered_map<Slot*, Slot*> next(links.begin(), links.end());
    std::set<Slot*> ends;
    for (const auto& link : links) ends.insert(link.second);
    for (const auto& [start, end] : links) {
      if (!start->is_placed && ends.contains(start)) continue;
      start->is_placed = true;
      std::vector<Slot*> chain{end};
      while (!std::exchange(chain.back()->is_placed, true) && next.contains(chain.back()))
        chain.push_back(next[chain.back()]);
      if (!chain.back()->is_aligned) chain.back()->time = std::max(chain.back()->time, start->time);
      const TimeSpan whole{start->time, chain.back()->time};
      for (std::size_t index = 1; index < chain.size(); ++index)
        chain[index - 1]->time = boundary_of(whole, index, chain.size());
    }
  }

  void read_alignable(pugi::xml_node node, Tier& tier) {
    const Nodes items = annotations_in(node, "ALIGNABLE_ANNOTATION");
    std::vector<std::pair<Slot*, Slot*>> links(items.size());
    std::ranges::transform(items, links.begin(), [this](pugi::xml_node item) {
      return std::pair(slot_of(item, "TIME_SLOT_REF1"), slot_of(item, "TIME_SLOT_REF2"));
    });
    place_slots(links);
    for (std::size_t index = 0; index < items.size(); ++index) {
      const auto& [start, end] = links[index];
      if (start->is_aligned && end->time < start->time)
        throw fault(items[index], phrase("an annotation ends before it starts."));
      add(items[index], {std::min(start->time, end->time), end->time}, !end->is_aligned, tier);
    }
  }

  void read_references(pugi::xml_node node, Tier& tier) {
    std::map<std::string_view, Nodes> by_parent;
    for (const pugi::xml_node item : annotations_in(node, "REF_ANNOTATION"))
      by_parent[value_of(item, "ANNOTATION_REF")].push_back(item);
    for (const auto& [parent, siblings] : by_parent) {
      const auto found = spans_.find(parent);
      if (found == spans_.end())
        throw fault(siblings[0], phrase("there is no annotation “{}” in a parent tier.", parent));
      const TimeSpan whole = found->second;
      std::size_t index = 0;
      for (const pugi::xml_node item : in_sequence(siblings))
        add(item, part_of(whole, index++, siblings.size()), false, tier);
    }
  }

  void add(pugi::xml_node node, TimeSpan span, bool is_end_unaligned, Tier& tier) {
    spans_[value_of(node, "ANNOTATION_ID")] = span;
    tier.annotations.push_back(make_annotation(node, span, is_end_unaligned));
  }

  Tier read_tier(pugi::xml_node node) {
    Tier tier{.name = std::string(value_of(node, "TIER_ID"))};
    read_alignable(node, tier);
    read_references(node, tier);
    const auto is_instant = [](const Annotation& item) { return item.span.length() == kMillisecond; };
    if (value_of(node, "LINGUISTIC_TYPE_REF") == kPointsType && std::ranges::all_of(tier.annotations, is_instant)) {
      tier.kind = TierKind::Points;
      for (Annotation& item : tier.annotations) item.span.end = item.span.start;
    }
    return tier;
  }

  /// Some programs write reference annotations without declaring a constraint.
  std::string constraint_of(pugi::xml_node tier) const {
    const pugi::xml_node type = root_.find_child_by_attribute("LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID",
                                                              tier.attribute("LINGUISTIC_TYPE_REF").value());
    const std::string_view declared = value_of(type, "CONSTRAINTS");
    const bool refers = !tier.child("ANNOTATION").child("REF_ANNOTATION").empty();
    return std::string(refers && declared != kSymbolicAssociation ? kSymbolicSubdivision : declared);
  }

  void keep_details(const Nodes& nodes, const std::vector<int>& depths, std::vector<Tier>& tiers) const {
    constexpr std::size_t kMostBytes = 200'000'000;
    pugi::xml_document skeleton;
    pugi::xml_node top = skeleton.append_child(root_.name());
    for (const pugi::xml_attribute attribute : root_.attributes()) top.append_copy(attribute);
    for (const pugi::xml_node child : root_.children()) {
      if (const std::string_view name = child.name(); name != "TIER" && name != "TIME_ORDER") top.append_copy(child);
    }
    if (xml_text(top).size() * tiers.size() > kMostBytes)
      throw Error(phrase("its vocabularies are too large to keep with each of so many tiers."));
    for (std::size_t index = 0; index < tiers.size(); ++index) {
      pugi::xml_node own = top.append_child("TIER");
      own.append_attribute("DEPTH") = depths[index];
      own.append_attribute("CONSTRAINTS") = constraint_of(nodes[index]).c_str();
      for (const pugi::xml_attribute attribute : nodes[index].attributes()) own.append_copy(attribute);
      tiers[index].source_details = xml_text(top);
      top.remove_child(own);
    }
  }

  std::string text_;
  Exchange* exchange_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  Ticks origin_{};
  std::vector<Slot> slots_;
  std::unordered_map<std::string_view, std::size_t> slot_numbers_;
  std::unordered_map<std::string_view, TimeSpan> spans_;
};

}  // namespace

std::vector<Tier> read(std::string_view bytes, Exchange& exchange) {
  const std::string head = file_head(bytes);
  const bool is_marked = head.starts_with('<') && head.find("<ANNOTATION_DOCUMENT") != std::string::npos;
  if (!is_marked && fold_case(exchange.file.extension().string()) != ".eaf")
    throw NotAnnotations(phrase("it is not ELAN's."));
  return Reader(decode_text(bytes, exchange.encoding.empty() ? declared_encoding(head) : exchange.encoding), exchange)
      .read();
}

}  // namespace isogloss::eaf
