#pragma once

#include <functional>

#include "ui/session/session.h"

namespace isogloss::ui {

struct TourStep {
  Page page = Page::Corpus;
  /// The object name of the control that it points at.
  QString target;
  QString title;
  QString text;
  /// Said while another page is shown. %1 is the key that opens this one.
  QString way;
  /// Whether the user has done what it asks. None for a step that only tells.
  std::function<bool()> is_done;
  /// What Next does in the user's place. With `is_done` but without this, the step can only be waited out.
  std::function<void()> do_it;
  /// While false, the tour goes back a step.
  std::function<bool()> is_possible;
};

/// Through the demo: hear a voice, train, hear a confusion, and on to the Teach page.
std::vector<TourStep> make_tour_steps(Session& session, QWidget* workbench);

}  // namespace isogloss::ui
