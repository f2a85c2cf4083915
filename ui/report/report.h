#pragma once

#include <memory>

#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss::ui {

class RunReport;

/// A PDF, or an HTML page that needs no other file, by the extension. It is made in three steps, of which only the
/// short second one needs the GUI thread.
class Report {
 public:
  Report(const Project& project, const Run& run, const Path& file);
  void draw_figures(const Project& project) const;
  void write() const;

 private:
  Path file_;
  std::shared_ptr<RunReport> content_;
};

/// All three at once.
void write_report(const Project& project, const Run& run, const Path& file);

}  // namespace isogloss::ui
