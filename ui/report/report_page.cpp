#include "ui/report/report_page.h"

#include <QBuffer>
#include <QEventLoop>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextDocument>
#include <ranges>

#include "core/base/installation.h"

namespace isogloss::ui {
namespace {

constexpr int kPageWidth = 620;

constexpr const char* kReportStyle = R"(
body { font-family: Inter, sans-serif; font-size: 9.5pt; color: #1b222c; background-color: #ffffff; }
h1 { font-size: 17pt; font-weight: 600; }
h2 { font-size: 12pt; font-weight: 600; color: #0f766e; margin-top: 18px; margin-bottom: 6px; }
p { line-height: 130%; }
p.warning { color: #92500a; font-weight: 600; }
p.caption { color: #5c6775; font-size: 8.5pt; margin-top: 2px; }
table { border-collapse: collapse; }
th, td { font-size: 8.5pt; padding: 3px 6px; border-bottom: 1px solid #e2e5ea; }
th { color: #5c6775; font-weight: 600; }
)";

QImage rasterise_svg(const QByteArray& svg, QSize size) {
  QImage image(size, QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  QSvgRenderer(svg).render(&painter);
  return image;
}

}  // namespace

ReportPage::ReportPage(const QString& title, bool is_pdf)
    : title_(title), is_pdf_(is_pdf), body_("<h1>" + title.toHtmlEscaped() + "</h1>\n") {}

void ReportPage::heading(const QString& text, bool starts_page) {
  body_ += (starts_page ? "<h2 style='page-break-before: always'>" : "<h2>") + text.toHtmlEscaped() + "</h2>\n";
}

void ReportPage::paragraph(const QString& text, bool is_warning) {
  body_ += (is_warning ? "<p class='warning'>" : "<p>") + text.toHtmlEscaped() + "</p>\n";
}

void ReportPage::table(const std::vector<QStringList>& rows) {
  body_ += "<table width='100%' cellspacing='0' style='margin-bottom: 10px'>";
  for (const QStringList& cells : rows) {
    const bool is_header = &cells == rows.data();
    body_ += is_header ? "<thead><tr>" : "<tr>";
    for (const QString& cell : cells)
      body_ +=
          is_header ? "<th align='left'>" + cell.toHtmlEscaped() + "</th>" : "<td>" + cell.toHtmlEscaped() + "</td>";
    body_ += is_header ? "</tr></thead>\n" : "</tr>\n";
  }
  body_ += "</table>\n";
}

void ReportPage::figures(const std::vector<FigureDrawer>& drawers, const QString& caption) {
  body_ += "<p align='center' style='line-height: 100%; margin-bottom: 0'>";
  for (const FigureDrawer& drawer : drawers)
    figures_.push_back({body_.size(), static_cast<int>(drawers.size()), drawer});
  body_ += "</p><p class='caption'>" + (QObject::tr("Figure %1. ").arg(++figure_count_) + caption).toHtmlEscaped() +
           "</p>\n";
}

void ReportPage::draw_figures(const Project& project) {
  for (Figure& figure : figures_) figure.render = figure.drawer(project);
}

QString ReportPage::image_tag(const Figure& figure, QTextDocument& document) const {
  const ReportImage image = figure.render();
  const bool is_small = figure.abreast == 1 && image.size.width() <= kPageWidth;
  const QSize room = image.size.boundedTo({(kPageWidth - 10) / figure.abreast, 620}) * (is_small ? 0.8 : 1);
  const QSize size = image.size.scaled(room, Qt::KeepAspectRatio);
  const bool is_svg = image.bytes.startsWith('<');
  QString source = QString("figure-%1").arg(&figure - figures_.data());
  if (is_pdf_) {
    // Qt's PDF writer would turn an SVG into a coarse bitmap.
    document.addResource(QTextDocument::ImageResource, QUrl(source),
                         is_svg ? rasterise_svg(image.bytes, 4 * size) : QImage::fromData(image.bytes));
  } else {
    source = QString("data:image/%1;base64,").arg(is_svg ? "svg+xml" : "png") + image.bytes.toBase64();
  }
  return QString("<img width='%1' height='%2' alt=\"%3\" src='")
             .arg(QString::number(size.width()), QString::number(size.height()), image.title.toHtmlEscaped()) +
         source + "'>";
}

QByteArray ReportPage::finish() const {
  const QEventLoop for_timers;  // The layout starts some, and a worker thread has no loop of its own.
  QTextDocument document;
  QString body = body_;
  for (const auto& figure : figures_ | std::views::reverse) body.insert(figure.place, image_tag(figure, document));
  const QString screen_style =
      is_pdf_ ? "" : QString("body { max-width: %1px; margin: 2em auto; padding: 0 1em; zoom: 1.2; }").arg(kPageWidth);
  const QString html = "<!DOCTYPE html>\n<html><head><meta charset='utf-8'><title>" + title_.toHtmlEscaped() +
                       "</title><style>" + kReportStyle + screen_style + "</style></head><body>\n" + body +
                       "</body></html>\n";
  if (!is_pdf_) return html.toUtf8();
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter pdf(&buffer);
  pdf.setTitle(title_);
  pdf.setCreator(QString::fromStdString("Isogloss " + program_version()));
  pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
  document.setHtml(html);
  document.print(&pdf);
  return buffer.data();
}

}  // namespace isogloss::ui
