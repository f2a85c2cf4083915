#include "ui/pages/map/map_menu.h"

#include <QImageReader>

#include "ui/base/qt_text.h"
#include "ui/style/file_dialogs.h"

namespace isogloss::ui {
namespace {

void lay_image(MapView& view, Geography& geography, const Path& file) {
  const MapViewport& seen = view.viewport();
  const QSizeF size = QSizeF(read_map_image(file).size()).scaled(0.85 * seen.size / seen.scale, Qt::KeepAspectRatio);
  const QPointF corner = seen.centre - QRectF({}, size).center();
  geography.set_setup({geography.projection(), file, {size.width(), 0, 0, size.height(), corner.x(), corner.y()}},
                      QObject::tr("laying an image under the map"));
}

void add_projections(QMenu* menu, MapView& view, Geography& geography) {
  const MapSetup& setup = geography.setup();
  const auto add = [&](const QString& title, std::optional<ProjectionKind> kind) {
    QAction* action = menu->addAction(title, &view, [&view, &geography, kind] {
      const GeoPoint centre = view.point_at(view.viewport().rect().center());
      geography.set_setup({kind ? std::optional(Projection{*kind, centre}) : std::nullopt},
                          QObject::tr("choosing a projection"));
    });
    action->setCheckable(true);
    action->setChecked(kind == (setup.projection ? std::optional(setup.projection->kind) : std::nullopt));
    action->setEnabled(setup.image.empty());
  };
  add(QObject::tr("Projection that suits the speakers"), std::nullopt);
  add(QObject::tr("The world, with true areas (Equal Earth)"), ProjectionKind::EqualEarth);
  add(QObject::tr("Around this view, with true areas (Lambert)"), ProjectionKind::LambertAzimuthal);
  add(QObject::tr("As web maps are (Mercator)"), ProjectionKind::Mercator);
}

}  // namespace

QImage read_map_image(const Path& file) {
  constexpr int kLongestSide = 3000;
  QImageReader reader(path_text(file));
  reader.setAutoTransform(true);
  if (const QSize size = reader.size(); std::max(size.width(), size.height()) > kLongestSide)
    reader.setScaledSize(size.scaled(kLongestSide, kLongestSide, Qt::KeepAspectRatio));
  const QImage image = reader.read();
  if (image.isNull())
    throw Error("Cannot read the image " + file.string() + ": " + reader.errorString().toStdString() + ".");
  return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QMenu* make_map_menu(MapView& view, Geography& geography, Document& document) {
  auto* menu = new QMenu(&view);
  QObject::connect(menu, &QMenu::aboutToShow, &view, [menu, &view, &geography, &document] {
    menu->clear();
    add_projections(menu, view, geography);
    menu->addSeparator();
    menu->addAction(QObject::tr("Lay an image under the map, to trace…"), &view, [&view, &geography, &document] {
      const Path file = choose_file(&view, QObject::tr("Choose a picture of a map"),
                                    QObject::tr("Images (*.png *.jpg *.jpeg *.gif *.bmp)"));
      if (!file.empty()) document.attempt([&] { lay_image(view, geography, file); });
    });
    menu->addAction(
            QObject::tr("Take the image away"), &view,
            [&geography] { geography.set_setup({geography.setup().projection}, QObject::tr("taking the image away")); })
        ->setEnabled(!geography.setup().image.empty());
  });
  return menu;
}

}  // namespace isogloss::ui
