#pragma once

#include "core/jobs/disputes.h"
#include "ui/pages/predict/review_tab.h"

namespace isogloss::ui {

/// Labels suggested for unlabelled recordings, least certain first.
class SuggestionsTab : public ReviewTab {
  Q_OBJECT

 public:
  explicit SuggestionsTab(Session& session);

 private:
  std::vector<Entry> load_entries(const Run& run) override;
  QString explanation(std::size_t entries) const override;

  std::vector<Suggestion> suggestions_;
};

/// Labels that the run is sure are wrong.
class DisputesTab : public ReviewTab {
  Q_OBJECT

 public:
  explicit DisputesTab(Session& session);

 private:
  std::vector<Entry> load_entries(const Run& run) override;
  QString explanation(std::size_t entries) const override;

  std::vector<Dispute> disputes_;
};

}  // namespace isogloss::ui
