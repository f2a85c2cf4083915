#pragma once

#include <QStringList>
#include <vector>

namespace isogloss::ui {

class ThemedPlot;

/// Gathers a report's parts as HTML or PDF. Every text that it is given stays plain text.
class ReportPage {
 public:
  ReportPage(const QString& title, bool is_pdf);

  void heading(const QString& text, bool starts_page = false);
  void paragraph(const QString& text, bool is_warning = false);
  /// The first row is the header.
  void table(const std::vector<QStringList>& rows);
  /// Side by side.
  void figures(const std::vector<ThemedPlot*>& plots, const QString& caption);

  QByteArray finish();

 private:
  QString title_;
  bool is_pdf_;
  QString body_;
  int figure_count_ = 0;
};

}  // namespace isogloss::ui
