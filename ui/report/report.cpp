#include "ui/report/report.h"

#include <QDateTime>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/time_remaining.h"
#include "core/jobs/audit.h"
#include "core/jobs/methods_text.h"
#include "core/jobs/staleness.h"
#include "core/project/corpus_store.h"
#include "core/project/geography_store.h"
#include "core/project/run_store.h"
#include "ui/base/qt_text.h"
#include "ui/plots/themed_plot.h"
#include "ui/report/figures.h"
#include "ui/report/map_figure.h"
#include "ui/report/report_page.h"

namespace isogloss::ui {

class RunReport {
  Q_DECLARE_TR_FUNCTIONS(RunReport)

 public:
  RunReport(const Project& project, const Run& run, bool is_pdf)
      : run_(run),
        results_(load_results(project, run)),
        page_(tr("Telling %1 with %2").arg(qt(run.request.label), qt(run.request.model)), is_pdf) {
    const Corpus corpus = load_corpus(project);
    add_summary(project, corpus);
    add_scores();
    add_findings();
    page_.heading(tr("Methods"));
    page_.paragraph(qt(methods_paragraph(run_, results_.recordings)));
    add_confusions();
    add_map(project, corpus);
    if (!load_curves(project, run.id).empty()) add_curves();
    add_data();
    add_settings();
  }

  ReportPage& page() { return page_; }

 private:
  void add_summary(const Project& project, const Corpus& corpus) {
    page_.paragraph(tr("Run %1 of the project %2, trained on %3.")
                        .arg(QString::number(number(run_.id)), path_text(project.path().stem()),
                             QDateTime::fromSecsSinceEpoch(run_.unix_time).toString("yyyy-MM-dd")));
    page_.paragraph(qt(chance_verdict(run_.evaluation)), !run_.evaluation.better_than_chance());
    if (const std::string warning = audit_warning(run_); !warning.empty()) page_.paragraph(qt(warning), true);
    if (run_.synthetic) page_.paragraph(tr("The voices are synthetic, so this says nothing about real accents."), true);
    if (is_stale(corpus, load_tiers(project), run_))
      page_.paragraph(tr("The labels have changed since this run."), true);
    for (const std::string& note : run_.notes) page_.paragraph(qt(note), true);
  }

  void add_scores() {
    page_.heading(tr("Scores on held-out speakers, with 95% intervals"));
    std::vector<QStringList> rows{{tr("Score")},
                                  {tr("Macro F1")},
                                  {tr("Balanced accuracy")},
                                  {tr("Accuracy (weighted recall)")},
                                  {tr("Weighted precision")},
                                  {tr("Weighted F1")}};
    constexpr std::array kScores{&Scores::macro_f1, &Scores::balanced_accuracy, &Scores::accuracy,
                                 &Scores::weighted_precision, &Scores::weighted_f1};
    const auto add_column = [&](const QString& title, const auto& cell) {
      rows.front() << title;
      for (std::size_t line = 0; line < kScores.size(); ++line) rows[line + 1] << cell(kScores.at(line));
    };
    for (const Unit unit : {Unit::Chunk, Unit::Speaker, Unit::Recording}) {
      const auto outcomes = outcomes_of(results_.recordings, unit);
      if (outcomes.empty()) continue;
      const Evaluation result = evaluate(outcomes, run_.classes.size(), run_.request.seed);
      add_column(tr("Per %1").arg(qt(unit_name(unit))), [&](auto score) { return score_with_interval(result, score); });
    }
    add_column(tr("Majority class, per recording"),
               [&](auto score) { return score_text(run_.evaluation.majority.*score); });
    page_.table(rows);
    add_class_scores(tr("Class"), run_.classes, run_.evaluation);
    if (!has_parents(run_.classes)) return;
    const RunResults parents = roll_up(results_);
    add_class_scores(
        tr("Parent class"), parents.classes,
        evaluate(outcomes_of(parents.recordings, Unit::Recording), parents.classes.size(), run_.request.seed));
  }

  void add_class_scores(const QString& title, const std::vector<std::string>& classes, const Evaluation& result) {
    std::vector<QStringList> rows{{title, tr("Recordings tested"), tr("Precision"), tr("Recall"), tr("F1")}};
    for (std::size_t label = 0; label < classes.size(); ++label) {
      rows.push_back({qt(classes[label]), QString::number(result.scores.classes[label].support)});
      for (const auto score : {&ClassScores::precision, &ClassScores::recall, &ClassScores::f1}) {
        rows.back() << score_with_interval(result, [&](const Scores& scores) { return scores.classes[label].*score; });
      }
    }
    page_.table(rows);
  }

  void add_findings() {
    page_.heading(run_.audited ? tr("Audit") : tr("Quick checks"));
    if (!run_.audited) {
      page_.paragraph(
          tr("The whole audit, which also holds sources out and looks for duplicates and repeated voices, has not been "
             "made."));
    }
    std::vector<QStringList> rows{{tr("Check"), tr("Result"), tr("Finding (p-values are Holm-corrected)")}};
    for (const Finding& finding : run_.findings)
      rows.push_back({qt(finding.name), qt(standing_name(finding.standing)), qt(finding.explanation)});
    if (rows.size() > 1) page_.table(rows);
  }

  FigureDrawer figure(const char* kind) const {
    return [this, kind](const Project& project) {
      const auto plot = make_run_figure(project, run_, kind);
      return [image = ReportImage{plot->render_as(FigureFormat::Svg), plot->figure_size(), plot->accessibleName()}] {
        return image;
      };
    };
  }

  void add_confusions() {
    page_.heading(tr("Confusions"), true);
    page_.figures({figure("matrix")}, tr("Held-out recordings by their label and by what they were taken for."));
    page_.figures({figure("shares")},
                  tr("The same as percentages of each row, with classes that are taken for each other together."));
  }

  void add_map(const Project& project, const Corpus& corpus) {
    std::set<RecordingId> tested;
    for (const RunRecording& item : results_.recordings) {
      if (item.held_out) tested.insert(item.id);
    }
    std::vector<Origin> origins = origins_of(corpus);
    std::erase_if(origins, [&](const Origin& origin) { return !tested.contains(origin.recording); });
    if (origins.empty()) return;
    Placements placements = place_speakers(origins, load_own_places(project));
    if (placements.speakers.empty()) return;
    const auto drawer =
        [map = std::make_shared<ProjectMap>(project, corpus, std::move(placements), "", &run_)](const Project&) {
          return [scene = map->scene()] {
            // As vectors, its coasts would outweigh all the rest of the report.
            const QByteArray png = render_whole_map(scene, FigureFormat::Png);
            return ReportImage{png, QImage::fromData(png).size(), scene.title};
          };
        };
    page_.heading(tr("On the map"), true);
    page_.figures({drawer},
                  tr("The held-out speakers whose place is known, and the commonest confusions between classes."));
  }

  void add_curves() {
    page_.heading(tr("Learning"), true);
    page_.figures({figure("loss"), figure("accuracy")}, tr("Loss and accuracy against epoch. The last fold is bold."));
    page_.figures({figure("macro-f1"), figure("class-f1")},
                  tr("Macro F1, and the last fold's F1 for each class, against epoch."));
  }

  void add_data() {
    page_.heading(tr("Data"));
    std::vector<std::multiset<std::size_t>> speakers(run_.classes.size());
    for (const RunRecording& item : results_.recordings) speakers[item.truth].insert(item.speaker_number);
    std::vector<QStringList> rows{{tr("Class"), tr("Recordings"), tr("Speakers")}};
    for (std::size_t label = 0; label < speakers.size(); ++label) {
      rows.push_back({qt(run_.classes[label]), QString::number(speakers[label].size()),
                      QString::number(std::set(speakers[label].begin(), speakers[label].end()).size())});
    }
    page_.table(rows);
    rows = {{tr("Set aside"), tr("Why")}};
    for (const auto& [name, reason] : run_.set_aside) rows.push_back({qt(name), qt(reason)});
    if (rows.size() > 1) page_.table(rows);
  }

  void add_settings() {
    page_.heading(tr("Settings and versions"));
    std::vector<QStringList> rows{{tr("Setting"), tr("Value (all others are the defaults)")},
                                  {"model", qt(run_.request.model)},
                                  {"seed", QString::number(run_.request.seed)}};
    for (const auto& [name, value] : changed_settings(run_.request)) {
      // A folder on the author's computer is nothing to publish; the digest below identifies the weights.
      if (name != "model" && name != "seed" && name != "encoder_folder") rows.push_back({qt(name), qt(value)});
    }
    for (const FoldSummary& fold : run_.folds) rows.push_back({tr("fold %1").arg(qt(fold.name)), qt(fold.choices)});
    rows.push_back({tr("versions"), qt("Isogloss " + run_.program_version + "; " + run_.engine)});
    if (!run_.front_end.encoder_digest.empty())
      rows.push_back({tr("encoder weights, XXH3"), qt(run_.front_end.encoder_digest)});
    rows.push_back({tr("parameters and time"),
                    QString::number(run_.parameters) + "; " + qt(describe_duration(run_.total_seconds))});
    page_.table(rows);
  }

  Run run_;
  RunResults results_;
  ReportPage page_;
};

Report::Report(const Project& project, const Run& run, const Path& file) : file_(file) {
  const std::string extension = fold_case(file.extension().string());
  if (extension != ".pdf" && extension != ".html" && extension != ".htm") {
    throw Error("Cannot write a report to " + file.string() + ": end its name with .pdf or .html.");
  }
  content_ = std::make_shared<RunReport>(project, run, extension == ".pdf");
}

void Report::draw_figures(const Project& project) const { content_->page().draw_figures(project); }

void Report::write() const { write_file(file_, content_->page().finish().toStdString()); }

void write_report(const Project& project, const Run& run, const Path& file) {
  const Report report(project, run, file);
  report.draw_figures(project);
  report.write();
}

}  // namespace isogloss::ui
