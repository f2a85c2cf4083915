#include "ui/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSettings>
#include <QStyle>
#include <QSvgRenderer>
#include <array>
#include <utility>

namespace isogloss::ui {
namespace {

constexpr double kUsualPoints = 9.5;

const Colours kLight{.window = 0xf4f5f7,
                     .surface = 0xffffff,
                     .line = 0xe2e5ea,
                     .border = 0xcbd1d9,
                     .text = 0x1b222c,
                     .muted = 0x5c6775,
                     .faint = 0x9aa3af,
                     .accent = 0x0f766e,
                     .on_accent = 0xffffff,
                     .tint = 0xe0f2ef,
                     .selection = 0xcdebe6,
                     .warning = 0x92500a,
                     .warning_tint = 0xfdf0d5};
const Colours kDark{.window = 0x15181d,
                    .surface = 0x1e2229,
                    .line = 0x2e343d,
                    .border = 0x434b57,
                    .text = 0xe6e9ee,
                    .muted = 0x9ba5b3,
                    .faint = 0x667080,
                    .accent = 0x2bb8a6,
                    .on_accent = 0x06211e,
                    .tint = 0x173835,
                    .selection = 0x1c4a45,
                    .warning = 0xf5bf62,
                    .warning_tint = 0x3d3016};

const Colours*& active_colours() {
  static const Colours* active = &kLight;
  return active;
}

double& active_scale() {
  static double active = 1;
  return active;
}

const QFont& usual_font() {
  static const QFont usual = [] {
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), kUsualPoints));
    return font;
  }();
  return usual;
}

QByteArray read_resource(const QString& name) {
  QFile file(":/" + name);
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette make_palette(const Colours& c) {
  QPalette palette(c.surface, c.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText, QPalette::ToolTipText}) {
    palette.setColor(role, c.text);
    palette.setColor(QPalette::Disabled, role, c.faint);
  }
  palette.setColor(QPalette::Base, c.surface);
  palette.setColor(QPalette::AlternateBase, c.window);
  palette.setColor(QPalette::Highlight, c.selection);
  palette.setColor(QPalette::PlaceholderText, c.faint);
  palette.setColor(QPalette::Link, c.accent);
  return palette;
}

QString make_style_sheet(const Colours& c) {
  QString sheet = read_resource("style.qss");
  // Longer names come before those that start them.
  for (const auto& [name, colour] : {std::pair{"@warningTint", c.warning_tint},
                                     {"@warning", c.warning},
                                     {"@window", c.window},
                                     {"@surface", c.surface},
                                     {"@line", c.line},
                                     {"@border", c.border},
                                     {"@text", c.text},
                                     {"@muted", c.muted},
                                     {"@faint", c.faint},
                                     {"@accent", c.accent},
                                     {"@onAccent", c.on_accent},
                                     {"@tint", c.tint},
                                     {"@selection", c.selection}}) {
    sheet.replace(name, colour.name());
  }
  for (const auto& [name, points] :
       {std::pair{"@hero", 26}, {"@figure", 18}, {"@title", 14}, {"@large", 12}, {"@huge", 40}})
    sheet.replace(name, QString::number(points * type_scale()) + "pt");
  return sheet;
}

void restyle_all() {
  // Going by way of no sheet is quicker: Qt replaces one by restyling each widget once for every widget around it.
  qApp->setStyleSheet({});
  qApp->setStyleSheet(make_style_sheet(colours()));
}

class TintedIconEngine : public QIconEngine {
 public:
  TintedIconEngine(QByteArray svg, QColor Colours::* colour) : svg_(std::move(svg)), colour_(colour) {}

  QIconEngine* clone() const override { return new TintedIconEngine(svg_, colour_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    const QColor enabled = state == QIcon::On ? colours().accent : colours().*colour_;
    const QColor colour = mode == QIcon::Disabled ? colours().faint : enabled;
    QSvgRenderer renderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()));
    const int side = std::min(area.width(), area.height());
    renderer.render(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap image(size);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(&painter, image.rect(), mode, state);
    return image;
  }

 private:
  QByteArray svg_;
  QColor Colours::* colour_;
};

}  // namespace

const Colours& colours() { return *active_colours(); }

PrintColours::PrintColours()
    : screen_(std::exchange(active_colours(), &kLight)), screen_scale_(std::exchange(active_scale(), 1)) {}

PrintColours::~PrintColours() {
  active_colours() = screen_;
  active_scale() = screen_scale_;
}

Theme saved_theme() { return static_cast<Theme>(QSettings().value("theme", 0).toInt()); }

void apply_theme(Theme theme) {
  static const bool is_desktop_dark = QApplication::palette().color(QPalette::Window).lightness() < 128;
  if (theme != saved_theme()) QSettings().setValue("theme", static_cast<int>(theme));
  active_colours() = theme == Theme::Dark || (theme == Theme::System && is_desktop_dark) ? &kDark : &kLight;
  QApplication::setPalette(make_palette(colours()));
  restyle_all();
}

void apply_saved_theme() {
  QApplication::setStyle("Fusion");
  QApplication::setFont(drawing_font());
  QApplication::setWindowIcon(icon("isogloss"));
  apply_theme(saved_theme());
}

double type_scale() { return active_scale(); }

void set_type_scale(double scale) {
  if (std::exchange(active_scale(), scale) == scale) return;
  QApplication::setFont(drawing_font());
  restyle_all();
}

QFont drawing_font() {
  // A desktop whose own type is large already is not enlarged twice.
  QFont font = usual_font();
  font.setPointSizeF(std::max(font.pointSizeF(), kUsualPoints * type_scale()));
  return font;
}

QColor class_colour(std::size_t index) {
  constexpr std::array<QRgb, 8> kOkabeIto{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                          0x56b4e9, 0xd55e00, 0xc9bb1f, 0x8a8f98};
  if (index < kOkabeIto.size()) return kOkabeIto.at(index);
  return QColor::fromHsv(static_cast<int>((index * 137 + 250) % 360), 150, 190);
}

QColor with_alpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

QIcon icon(const QString& name, QColor Colours::* colour) {
  return QIcon(new TintedIconEngine(read_resource("icons/" + name + ".svg"), colour));
}

}  // namespace isogloss::ui
