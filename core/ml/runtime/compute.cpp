#include "core/ml/runtime/compute.h"

#include <ATen/Parallel.h>
#include <torch/cuda.h>

#include "core/base/error.h"

namespace isogloss::ml {
namespace {

bool cpu_has_bfloat16() {
#ifdef __x86_64__
  // oneDNN can be held to older instructions, and then only imitates bfloat16, slowly.
  const bool is_held_back = environment("ONEDNN_MAX_CPU_ISA").value_or("").starts_with("AVX2");
  return static_cast<bool>(__builtin_cpu_supports("avx512bf16")) && !is_held_back;
#else
  return false;
#endif
}

}  // namespace

Compute::Compute(const Hardware& hardware) {
  if (hardware.device == "cuda") {
    if (!torch::cuda::is_available()) {
      throw Error(
          "No CUDA GPU can be used: it takes an NVIDIA driver and a CUDA build of libtorch. Use the device cpu.");
    }
    device = torch::kCUDA;
  } else if (hardware.device != "cpu") {
    throw Error("There is no device “" + hardware.device + "”. Use cpu or cuda.");
  }
  if (hardware.precision == Precision::Fastest && (device.is_cuda() || cpu_has_bfloat16())) format = torch::kBFloat16;
  static const int cores = at::get_num_threads();
  threads = std::max(1, cores / static_cast<int>(hardware.callers));
  claim_cores();
}

void Compute::claim_cores() const {
  if (at::get_num_threads() != threads) at::set_num_threads(threads);
}

Tensor as_tensor(std::span<const float> values) {
  return torch::from_blob(const_cast<float*>(values.data()), {std::ssize(values)});
}

Tensor as_tensor(const Matrix& matrix) { return as_tensor(matrix.values()).view({-1, dim(matrix.columns())}); }

std::span<float> as_span(const Tensor& contiguous_floats) {
  return {contiguous_floats.data_ptr<float>(), static_cast<std::size_t>(contiguous_floats.numel())};
}

std::vector<float> to_vector(const Tensor& tensor) {
  std::vector<float> values(static_cast<std::size_t>(tensor.numel()));
  as_tensor(values).copy_(tensor.detach().flatten());
  return values;
}

Matrix to_matrix(const Tensor& tensor) {
  Matrix matrix(static_cast<std::size_t>(tensor.size(0)), static_cast<std::size_t>(tensor.size(1)));
  as_tensor(matrix).copy_(tensor.detach());
  return matrix;
}

}  // namespace isogloss::ml
