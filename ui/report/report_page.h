#pragma once

#include <QSize>
#include <QStringList>
#include <functional>
#include <vector>

#include "core/project/project.h"

class QTextDocument;

namespace isogloss::ui {

struct ReportImage {
  /// SVG or PNG.
  QByteArray bytes;
  /// In pixels of 1/96 inch.
  QSize size;
  QString title;
};

/// Does what a figure needs of the GUI thread, and returns the rest of the work.
using FigureDrawer = std::function<std::function<ReportImage()>(const Project&)>;

/// Gathers a report's parts as HTML or PDF. Every text that it is given stays plain text.
class ReportPage {
 public:
  ReportPage(const QString& title, bool is_pdf);

  void heading(const QString& text, bool starts_page = false);
  void paragraph(const QString& text, bool is_warning = false);
  /// The first row is the header.
  void table(const std::vector<QStringList>& rows);
  /// Side by side.
  void figures(const std::vector<FigureDrawer>& drawers, const QString& caption);

  /// On the GUI thread, before `finish`.
  void draw_figures(const Project& project);
  QByteArray finish() const;

 private:
  struct Figure {
    /// Where it goes in the body.
    qsizetype place = 0;
    /// How many stand side by side.
    int abreast = 1;
    FigureDrawer drawer;
    std::function<ReportImage()> render;
  };

  /// A PDF's images are added to `document`.
  QString image_tag(const Figure& figure, QTextDocument& document) const;

  QString title_;
  bool is_pdf_;
  QString body_;
  std::vector<Figure> figures_;
  int figure_count_ = 0;
};

}  // namespace isogloss::ui
