#include "ui/plots/figure_format.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <array>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"

namespace isogloss::ui {

FigureFormat figure_format(const Path& file) {
  constexpr std::array kExtensions{".pdf", ".svg", ".png", ".csv"};
  const auto* const found = std::ranges::find(kExtensions, fold_case(file.extension().string()));
  if (found == kExtensions.end())
    throw Error("Cannot write a figure to " + file.string() + ": end its name with .pdf, .svg, .png or .csv.");
  return static_cast<FigureFormat>(found - kExtensions.begin());
}

QByteArray render_figure_on(FigureFormat format, QSize area, const QString& title,
                            const std::function<void(QPaintDevice&)>& paint) {
  constexpr int kDotsPerInch = 96;
  if (format == FigureFormat::Csv) throw Error("This figure can be written as PDF, SVG or PNG, but not as a table.");
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (format == FigureFormat::Pdf) {
    QPdfWriter pdf(&buffer);
    pdf.setResolution(kDotsPerInch);
    pdf.setPageLayout({QPageSize(QSizeF(area) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    paint(pdf);
  } else if (format == FigureFormat::Svg) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(kDotsPerInch);
    svg.setSize(area);
    svg.setViewBox(QRect({}, area));
    svg.setTitle(title.toHtmlEscaped());  // Qt 6.4 writes it as it is.
    svg.setDescription(QString::fromStdString("Isogloss " + program_version()));
    paint(svg);
  } else {
    const int scale = area.width() < 3000 ? 3 : 1;
    QImage image(area * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(Qt::white);
    paint(image);
    image.setDotsPerMeterX(qRound(scale * kDotsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.save(&buffer, "PNG", 80);
  }
  return buffer.data();
}

QByteArray render_figure(FigureFormat format, QSize area, const QString& title,
                         const std::function<void(QPainter&)>& paint) {
  return render_figure_on(format, area, title, [&](QPaintDevice& device) {
    QPainter painter(&device);
    paint(painter);
  });
}

}  // namespace isogloss::ui
