#pragma once

// The choices that the parts of the Words page share.

#include <QComboBox>

#include "core/jobs/frame_loader.h"
#include "core/jobs/model_tiers.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Chooses the model that listens.
class ListenerChooser : public QComboBox {
  Q_OBJECT

 public:
  explicit ListenerChooser(Session& session);

  /// Asks first if the model must be downloaded. With `allowed`, takes the first of those if the chosen is none of
  /// them.
  void with_model(const std::function<void(const FrameRequest&)>& proceed, std::span<const std::string> allowed = {});

 private:
  Session* session_;
  /// Where the user has said that a model is.
  std::map<std::string, std::string> folders_;
};

/// Offers the names of the tiers of intervals. Keeps the choice if it can, and otherwise takes `usual`.
void fill_with_tiers(QComboBox* combo, std::span<const Tier> tiers, std::string_view usual);

/// Those of the selected field, with most recordings first.
QStringList class_names(const Session& session);
/// Keeps the choice if it can, and otherwise takes the item at `usual`.
void refill(QComboBox* combo, const QStringList& items, int usual);

/// For a worker that has stored a model's tiers. Gives what shows them, and lets them be undone, on the GUI thread.
std::function<void()> adopt_later(Session& session, const Project& project, TierSwap swap, const QString& description);

/// Calls `refresh` when labels, tiers or the selected field change, but only once `owner` can be seen.
void refresh_when_seen(QWidget* owner, Session& session, const std::function<void()>& refresh);

}  // namespace isogloss::ui
