#pragma once

#include <QDialog>
#include <QLabel>
#include <QListWidget>

#include "core/jobs/evidence.h"
#include "ui/pages/evidence/explain_task.h"

namespace isogloss::ui {

/// A CNN's filters, and what each made of the chunk at the cursor in Listen, layer by layer. It is deleted on closing.
class LayerBrowser : public QDialog {
  Q_OBJECT

 public:
  LayerBrowser(Session& session, QWidget* parent);

 private:
  void refresh();
  void show_network(const NetworkView& view);
  void show_layer(int row);

  Session* session_;
  QLabel* title_;
  QLabel* input_;
  QListWidget* layers_;
  QListWidget* maps_;
  NetworkView view_;
  ExplainTask task_;
};

}  // namespace isogloss::ui
