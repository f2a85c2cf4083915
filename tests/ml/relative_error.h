#pragma once

#include <torch/types.h>

namespace isogloss::test {

inline double relative_error(const torch::Tensor& found, const torch::Tensor& expected) {
  return ((found.to(torch::kFloat32) - expected).norm() / expected.norm()).item<double>();
}

}  // namespace isogloss::test
