#pragma once

#include <CLI/CLI.hpp>

#include "core/jobs/frame_loader.h"

namespace isogloss {

/// Which model listens, and where.
inline void add_frame_options(CLI::App& parser, FrameRequest& request, const std::string& about_model,
                              const std::vector<std::string>& models = frame_models()) {
  parser.add_option("--model", request.model, about_model)->check(CLI::IsMember(models));
  parser.add_option("--device", request.device)->check(CLI::IsMember({"auto", "cpu", "cuda"}))->capture_default_str();
  parser.add_option("--encoder-folder", request.encoder_folder, "Read the model from here, not from the hub");
}

inline const std::string kAboutWordModel =
    "By default " + std::string(kWordFrames) + ", or mfcc if that cannot be downloaded";

}  // namespace isogloss
