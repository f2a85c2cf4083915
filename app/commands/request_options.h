#pragma once

#include <CLI/CLI.hpp>

#include "core/models/train_request.h"

namespace isogloss {

/// Binds the options that `train` and `sweep` share. Each overrides what `--preset` sets.
void add_request_options(CLI::App& parser, TrainRequest& request);

}  // namespace isogloss
