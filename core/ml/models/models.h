#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

std::unique_ptr<Model> make_cnn_3x3(const ModelSpec& spec, std::size_t classes, const Compute& compute);
std::unique_ptr<Model> make_mfcc_cnn(const ModelSpec& spec, std::size_t classes, const Compute& compute);
std::unique_ptr<Model> make_tdnn(const ModelSpec& spec, const ModelShape& shape, const Compute& compute);
std::unique_ptr<Model> make_linear_head(std::size_t classes, const Compute& compute);

}  // namespace isogloss::ml
