#pragma once

#include <QWidget>
#include <map>

#include "core/models/catalogue.h"
#include "ui/session/session.h"

namespace isogloss::ui {

/// Background work with the selected run's models, of which only the newest request matters. It gives way to training,
/// whose random numbers would be disturbed by the making of a model.
class ExplainTask : public QObject {
  Q_OBJECT

 public:
  /// Runs in the background, and returns what to do with its result on the GUI thread.
  using Work = std::function<std::function<void()>(const Project&, const Run&, const Monitor&)>;

  /// `asker` is the parent of any question.
  ExplainTask(Session& session, QWidget* asker);

  /// Stops the work in hand. A run must be selected.
  void request(Work work);
  void cancel();
  bool is_busy() const { return work_ != nullptr; }

 signals:
  void progressed(const QString& text);
  void failed(const QString& message);

 private:
  void start();
  void ask_for_encoder(const ModelSpec& model);
  Monitor make_monitor(const std::stop_token& stop);

  Session* session_;
  QWidget* asker_;
  Work work_;
  /// Pretrained models that the user has agreed to download, or has pointed to a folder for.
  std::map<std::string_view, std::string> encoder_folders_;
  LatestTask task_;
};

}  // namespace isogloss::ui
