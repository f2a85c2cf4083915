#pragma once

#include <functional>

#include "core/base/monitor.h"
#include "core/eval/curve.h"
#include "core/project/project.h"
#include "core/project/run.h"

namespace isogloss {

/// Trains on the project's labelled recordings and stores the run with its quick checks. Blocks; throws Cancelled on
/// stop, and then stores nothing. Fields that are learnt along with the label get the runs that follow the one
/// returned. `on_learning`, if given, hears in the monitor's place what share of the learning itself is done.
Run train(Project& project, const TrainRequest& request, const Monitor& monitor,
          const std::function<void(const CurvePoint&)>& on_epoch = {},
          const std::function<void(double)>& on_learning = {});

}  // namespace isogloss
