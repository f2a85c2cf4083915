#include "ui/pages/evidence/layer_browser.h"

#include <QPainter>

#include "ui/base/qt_text.h"
#include "ui/style/widgets.h"
#include "ui/timeline/spectrogram_image.h"

namespace isogloss::ui {
namespace {

constexpr int kFilterSide = 42;
constexpr QSize kMapSize(168, 84);
constexpr QSize kTileSize(kFilterSide + 4 + kMapSize.width(), kMapSize.height());

QIcon channel_tile(const Matrix& filter, const Matrix& map, qreal ratio) {
  QPixmap tile(kTileSize * ratio);
  tile.setDevicePixelRatio(ratio);
  tile.fill(Qt::transparent);
  QPainter painter(&tile);
  painter.drawImage(QRect(0, (kMapSize.height() - kFilterSide) / 2, kFilterSide, kFilterSide), render_weights(filter));
  painter.drawImage(QRect({kFilterSide + 4, 0}, kMapSize), render_values(map));
  painter.end();
  QIcon icon(tile);
  icon.addPixmap(tile, QIcon::Selected);  // Or its colours would be tinted.
  return icon;
}

QImage input_image(const Matrix& input, FeatureKind kind) {
  return render_values(kind == FeatureKind::Mfcc ? standardise_columns(input) : input);
}

}  // namespace

LayerBrowser::LayerBrowser(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(&session),
      title_(make_paragraph({}, "heading")),
      input_(make_label()),
      layers_(new QListWidget),
      maps_(new QListWidget),
      task_(session, this) {
  setObjectName("layer-browser");
  setWindowTitle(tr("Filters and feature maps"));
  setAttribute(Qt::WA_DeleteOnClose);
  title_->setObjectName("layers-title");
  input_->setAccessibleName(tr("The network's input"));
  input_->setScaledContents(true);
  input_->setFixedHeight(96);
  input_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  layers_->setObjectName("layers");
  layers_->setAccessibleName(tr("Layers"));
  maps_->setObjectName("feature-maps");
  maps_->setAccessibleName(tr("Each filter and its feature map"));
  maps_->setViewMode(QListView::IconMode);
  maps_->setMovement(QListView::Static);
  maps_->setResizeMode(QListView::Adjust);
  maps_->setIconSize(kTileSize);
  maps_->setSpacing(4);
  QPushButton* play = make_button(tr("Play the chunk"), "play-chunk", "play");
  QWidget* side = make_card(column(
      {make_label(tr("Input"), "heading"), input_, play, make_label(tr("Layers"), "heading"), Growing{layers_}}));
  set_width(side, 230);
  QLabel* key = make_paragraph(
      tr("Beside each filter (orange adds, blue subtracts) is its answer after any pooling, bright where it is "
         "strongest. Time runs to the right, and bands run upwards. Click in the sound in Listen for another chunk."),
      "muted");
  set_page_layout(this, column({title_, Growing{row({side, Growing{make_card(column({maps_}), 6)}}, 10)}, key}));
  resize(1020, 640);

  connect(play, &QPushButton::clicked, this, [this] { session_->deck().play(view_.span); });
  connect(layers_, &QListWidget::currentRowChanged, this, &LayerBrowser::show_layer);
  connect(&task_, &ExplainTask::failed, this, [this](const QString& message) {
    show_network({});
    title_->setText(message);
  });
  connect(&session, &Session::recording_selected, this, &LayerBrowser::refresh);
  connect(&session, &Session::run_selected, this, &LayerBrowser::refresh);
  connect(&session.deck(), &Deck::selection_changed, this, &LayerBrowser::refresh);
  connect(&task_, &ExplainTask::progressed, title_, &QLabel::setText);
  layers_->setFocus();
  refresh();
}

void LayerBrowser::refresh() {
  if (session_->recording() == nullptr || session_->run() == nullptr) return reject();
  task_.request([this, id = session_->recording()->id, name = qt(session_->recording()->name),
                 time = session_->deck().selection().middle()](const Project& project, const Run& run,
                                                               const Monitor& monitor) {
    const Subject subject = recording_subject(project, run, id);
    const NetworkView view = view_network(project, run, subject, time, monitor);
    const QString title =
        tr("%1 from %2 to %3, through fold %4 of run %5 (%6)")
            .arg(name, clock_text(to_seconds(view.span.start), 1), clock_text(to_seconds(view.span.end), 1),
                 qt(run.folds[subject.fold.value_or(0)].name), QString::number(number(run.id)), qt(run.request.model));
    return [this, view, title, input = input_image(view.input, run.front_end.kind)] {
      show_network(view);
      title_->setText(title);
      input_->setPixmap(QPixmap::fromImage(input));
    };
  });
}

void LayerBrowser::show_network(const NetworkView& view) {
  const int row = std::max(layers_->currentRow(), 0);
  layers_->clear();
  input_->clear();
  view_ = view;
  for (const LayerView& layer : view.layers) {
    const Matrix& filter = layer.filters.front();
    layers_->addItem(tr("%1: %2 of %3×%4")
                         .arg(qt(layer.name), QString::number(layer.filters.size()), QString::number(filter.rows()),
                              QString::number(filter.columns())));
  }
  layers_->setCurrentRow(std::min(row, layers_->count() - 1));
}

void LayerBrowser::show_layer(int row) {
  maps_->clear();
  if (row < 0) return;
  const LayerView& layer = view_.layers[to_index(row)];
  for (std::size_t channel = 0; channel < layer.maps.size(); ++channel) {
    const auto [least, most] = std::ranges::minmax(layer.maps[channel].values());
    maps_->addItem(new QListWidgetItem(channel_tile(layer.filters[channel], layer.maps[channel], devicePixelRatioF()),
                                       (least < most ? tr("Filter %1") : tr("Filter %1: no answer")).arg(channel + 1)));
  }
}

}  // namespace isogloss::ui
