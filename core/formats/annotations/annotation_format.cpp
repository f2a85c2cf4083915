#include "core/formats/annotations/annotation_format.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/formats/annotations/annotation_table.h"
#include "core/formats/annotations/audacity_labels.h"
#include "core/formats/annotations/eaf.h"
#include "core/formats/annotations/format_parts.h"
#include "core/formats/annotations/textgrid.h"

namespace isogloss {
namespace {

std::vector<Tier> read_in_any_format(std::string_view bytes, Exchange& exchange) {
  std::string objection = phrase("it is not a TextGrid, an ELAN file, Audacity labels or a table of annotations.");
  for (const AnnotationFormat& format : annotation_formats()) {
    if (format.read == nullptr) continue;
    try {
      return format.read(bytes, exchange);
    } catch (const NotAnnotations& failure) {
      if (&format == annotation_format_of(exchange.file)) objection = failure.what();
    }
  }
  throw NotAnnotations(objection);
}

bool wants_utf8(const Exchange& exchange) {
  return exchange.encoding.empty() || fold_case(exchange.encoding) == "utf-8";
}

void warn_of_lost_details(const AnnotationFormat& format, const Tier& tier, Exchange& exchange) {
  const auto& items = tier.annotations;
  for (const AnnotationFormat& source : annotation_formats()) {
    const auto has_extras = [&](const Annotation& item) {
      return item.source_details.starts_with(source.details_mark);
    };
    if (&source == &format || source.extras.empty() || std::ranges::none_of(items, has_extras)) continue;
    exchange.warnings.insert(phrase("This format has no place for {}. They stay in the project.", source.extras));
  }
  const auto by_another = [&](const Annotation& item) { return item.signature.author != items[0].signature.author; };
  if (!format.holds_authors && std::ranges::any_of(items, by_another))
    exchange.warnings.insert(phrase("This format does not say who made each annotation, or when. CSV does."));
}

}  // namespace

std::span<const AnnotationFormat> annotation_formats() {
  static const std::vector<std::string> praat_encodings{"UTF-16", "ISO-8859-1", "ASCII"};
  // Readers are tried in this order, so those with a plain mark at the start of the file come first.
  static const std::vector<AnnotationFormat> formats{
      {"textgrid", "Praat TextGrid", ".TextGrid", textgrid::read, textgrid::write_long, praat_encodings},
      {"short-textgrid", "Praat short TextGrid", ".TextGrid", nullptr, textgrid::write_short, praat_encodings},
      {.name = "eaf",
       .title = "ELAN",
       .extension = ".eaf",
       .read = eaf::read,
       .write = eaf::write,
       .details_mark = "<EAF",
       .extras = phrase("ELAN's links between tiers, participants and vocabularies")},
      {.name = "audacity",
       .title = "Audacity labels",
       .extension = ".txt",
       .read = audacity::read,
       .write = audacity::write,
       .holds_tiers = false,
       .details_mark = "\\",
       .extras = phrase("the frequency ranges of Audacity's labels")},
      {.name = "csv",
       .title = "Table",
       .extension = ".csv",
       .read = annotation_table::read,
       .write = annotation_table::write,
       .holds_authors = true}};
  return formats;
}

const AnnotationFormat* annotation_format_of(const Path& file) {
  const std::string extension = fold_case(file.extension().string());
  const auto formats = annotation_formats();
  const auto found = std::ranges::find(formats, extension, [](const auto& item) { return fold_case(item.extension); });
  return found == formats.end() ? nullptr : &*found;
}

std::vector<Tier> read_annotations(std::string_view bytes, Exchange& exchange) {
  std::vector<Tier> tiers = read_in_any_format(bytes, exchange);
  for (Tier& tier : tiers) sort_and_sign(tier, exchange.file);
  return tiers;
}

void check_fit(const AnnotationFormat& format, std::span<const Tier> tiers, Exchange& exchange) {
  if (!wants_utf8(exchange) && std::ranges::count(format.encodings, fold_case(exchange.encoding), fold_case) == 0) {
    throw Error(phrase("this format is written in UTF-8{}{}, not in {}.", format.encodings.empty() ? "" : ", ",
                       fmt::join(format.encodings, ", "), exchange.encoding));
  }
  for (const Tier& tier : tiers) warn_of_lost_details(format, tier, exchange);
}

std::string write_annotations(const AnnotationFormat& format, std::span<const Tier> tiers, Exchange& exchange) {
  check_fit(format, tiers, exchange);
  const std::string text = format.write(tiers, exchange);
  return wants_utf8(exchange) ? text : encode_text(text, exchange.encoding);
}

}  // namespace isogloss
