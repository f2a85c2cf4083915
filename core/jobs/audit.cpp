#include "core/jobs/audit.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/eval/probes.h"
#include "core/jobs/audit_repeats.h"
#include "core/jobs/audit_shortcuts.h"
#include "core/jobs/audit_sources.h"
#include "core/project/corpus_store.h"
#include "core/project/run_store.h"

namespace isogloss {
namespace {

/// Corrects the p-values for their number, and says what each figure means.
std::vector<Finding> conclude_checks(const AuditSample& sample, std::vector<AuditCheck> checks) {
  // Stricter than the usual 5%, since every training is checked and a flag that is often wrong is soon ignored.
  constexpr double kFalseAlarmRate = 0.01;
  std::vector<double> p_values;
  for (const AuditCheck& check : checks) {
    if (check.finding.p_value) p_values.push_back(*check.finding.p_value);
  }
  const std::vector<double> corrected = holm_corrected(p_values);
  auto next = corrected.begin();
  std::vector<Finding> findings;
  findings.reserve(checks.size());
  for (auto& [finding, meaning, if_slight, if_luck, footnote] : checks) {
    if (finding.p_value) {
      finding.p_value = *next++;
      const bool is_luck = finding.p_value >= kFalseAlarmRate;
      if (is_luck || !sample.matters(std::abs(finding.score - finding.baseline))) {
        finding.standing = Standing::Clear;
        meaning = is_luck ? if_luck : if_slight;
      }
      finding.explanation += fmt::format(" ({}). {}", describe_p_value(*finding.p_value), meaning);
    }
    finding.explanation += footnote;
    findings.push_back(std::move(finding));
  }
  return findings;
}

/// Those that the request names; or else those named as sources are, and then any others that give the label away.
std::vector<AuditedField> fields_to_hold_out(const AuditSample& sample, const AuditRequest& request,
                                             std::span<const AuditedField> fields, std::span<const Finding> findings) {
  std::vector<AuditedField> sources(request.sources.size());
  std::ranges::transform(request.sources, sources.begin(),
                         [&](const std::string& name) { return AuditedField{&sample.corpus().field(name)}; });
  if (!sources.empty()) return sources;
  std::ranges::copy_if(fields, std::back_inserter(sources), [&](const AuditedField& audited) {
    const Finding& finding = *std::ranges::find(findings, audited.check_name(), &Finding::name);
    return audited.kind == FieldKind::Source ||
           (audited.kind == FieldKind::Other && !audited.is_numeric && finding.standing == Standing::Suspicious);
  });
  std::ranges::stable_sort(sources, {}, &AuditedField::kind);
  return sources;
}

}  // namespace

std::vector<Finding> quick_findings(const Corpus& corpus, const Run& run, std::span<const RunRecording> recordings,
                                    const Monitor& monitor) {
  const AuditSample sample(corpus, run, recordings, AuditSample::Depth::Quick, monitor);
  return conclude_checks(sample, check_shortcuts(sample, fields_to_audit(sample), monitor));
}

Run audit_run(Project& project, const AuditRequest& request, const Monitor& monitor) {
  Run run = load_run(project, request.run);
  const Corpus corpus = load_corpus(project, WithRemoved::Yes);
  for (const std::string& name : request.sources) corpus.field(name);  // A misspelt name should fail at once.
  const std::vector<RunRecording> recordings = load_run_recordings(project, run.id);
  const AuditSample sample(corpus, run, recordings, AuditSample::Depth::Full, monitor);
  const std::vector<AuditedField> fields = fields_to_audit(sample);

  std::vector<AuditCheck> checks = check_shortcuts(sample, fields, monitor);
  const auto sources = fields_to_hold_out(sample, request, fields, conclude_checks(sample, checks));
  std::ranges::move(request.retrains
                        ? check_sources(project, sample, sources, monitor)
                        : std::vector{unchecked_source(phrase("it needs training, which was not wanted."))},
                    std::back_inserter(checks));
  checks.push_back({check_duplicates(sample, monitor)});
  checks.push_back({check_same_voices(sample, monitor)});

  run.findings = conclude_checks(sample, std::move(checks));
  run.audited = true;
  save_findings(project, run);
  return run;
}

std::string audit_warning(const Run& run) {
  std::vector<std::string> names;
  for (const Finding& finding : run.findings) {
    if (finding.standing != Standing::Suspicious) continue;
    names.push_back(finding.p_value ? fmt::format("{} ({:.2f})", finding.name, finding.score) : finding.name);
  }
  if (names.empty()) return {};
  return phrase("The score may have other causes. Suspicious: {}.", list_in_words(names, 5));
}

std::string standing_name(Standing standing) {
  return std::array{"clear", "suspicious", "expected", "not checked"}.at(static_cast<std::size_t>(standing));
}

}  // namespace isogloss
