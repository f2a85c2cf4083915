#pragma once

#include <QDialog>

#include "ui/base/latest_task.h"
#include "ui/pages/corpus/join_preview.h"
#include "ui/session/session.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QStandardItemModel;
class QTableView;
class QTabWidget;

namespace isogloss::ui {

class TextTable;

/// Shows how a table, or else a pattern of names, would join the recordings, and lets the user steer it.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  ImportDialog(Session& session, const std::optional<Path>& table, QWidget* parent);

  const ImportRequest& request() const { return request_; }

 private:
  QLayout* make_pattern_row();
  QWidget* make_choices();
  QComboBox* add_choice(const QString& caption, const char* name, const std::function<void(const QString&)>& choose);
  QWidget* make_tabs();
  void choose_role(FieldRole role, const std::string& heading);
  void ask_for_preview();
  void show_choices(const JoinPreview& preview);
  void show_preview(JoinPreview preview);

  Session* session_;
  ImportRequest request_;
  QFormLayout* form_;
  QComboBox* sheet_ = nullptr;
  QComboBox* encoding_ = nullptr;
  QComboBox* file_ = nullptr;
  std::map<FieldRole, QComboBox*> roles_;
  QLabel* summary_;
  QTabWidget* tabs_;
  QTableView* rows_;
  QStandardItemModel* cells_;
  std::vector<TextTable*> lists_;
  QCheckBox* keeps_rows_;
  QCheckBox* replaces_;
  QPushButton* accept_;
  int previews_asked_ = 0;
  JoinPreviewer previewer_;
  LatestTask previewing_;  // Last, so that it ends before the previewer.
};

}  // namespace isogloss::ui
