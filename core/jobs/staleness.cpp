#include "core/jobs/staleness.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/jobs/cohort.h"

namespace isogloss {

Digest digest_labels(const Corpus& corpus, std::span<const Region> regions, const Run& run) {
  std::string seen;
  for (const Recording& recording : corpus.recordings) {
    const auto label = recording.label(run.field);
    if (!label || !std::ranges::binary_search(run.classes, label->value)) continue;
    const bool is_suggested = label->source == LabelSource::Model;
    const auto spans = spans_to_use(recording, regions, run.request);
    if (!spans || (is_suggested && run.request.suggestions == SuggestionUse::Ignore)) continue;
    seen += fmt::format("\n{}\t{}\t{}\t{}\t{}", number(recording.id), recording.content_hash, label->value,
                        is_suggested, corpus.speaker_of(recording));
    for (const TimeSpan span : *spans) seen += fmt::format("\t{}-{}", span.start.count(), span.end.count());
  }
  return hash_bytes(seen);
}

}  // namespace isogloss
