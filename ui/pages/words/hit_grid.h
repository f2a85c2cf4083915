#pragma once

#include <QTableView>

#include "ui/pages/words/hit_pictures.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Sayings of one word as small spectrograms, with each class on rows of its own. Only those in view are drawn.
class HitGrid : public QTableView {
  Q_OBJECT

 public:
  explicit HitGrid(Session& session);

  /// In this order within each class of the selected field.
  void show_hits(std::span<const WordHit> hits, bool with_likeness);
  std::size_t hit_count() const;
  std::vector<WordHit> selected_hits() const;

  /// Plays the selection or, if that is a single hit, all from there on: one column after another, so that the classes
  /// take turns.
  void play_in_turn();
  void stop_turns();
  bool is_taking_turns() const { return !turns_.empty(); }
  /// Puts the current hit on the deck.
  void cue_current();

 signals:
  void turns_changed();
  void chosen_hits_changed();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyboardSearch(const QString& /*text*/) override {}
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

 private:
  class Tiles;
  class TilePainter;

  /// Gives a class more rows where there is room.
  void fit_rows();
  void play_current();
  void take_turn();
  void open_in_listen();

  Session* session_;
  Tiles* tiles_;
  /// The rows and columns of those still to be played, the one in hand last.
  std::vector<std::pair<int, int>> turns_;
  HitPictures pictures_;
};

}  // namespace isogloss::ui
