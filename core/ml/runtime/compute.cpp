#include "core/ml/runtime/compute.h"

#include <ATen/DeviceAccelerator.h>
#include <ATen/Parallel.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <torch/cuda.h>

#include "core/base/error.h"
#include "core/ml/runtime/instructions.h"

namespace isogloss::ml {
namespace {

torch::Device find_device(const std::string& name) {
  if (name == "cpu") return torch::kCPU;
  if (name != "auto" && name != "cuda") throw Error("There is no device “" + name + "”. Use auto, cpu or cuda.");
  if (torch::cuda::is_available()) return torch::kCUDA;
  if (name == "auto") return torch::kCPU;
  throw Error("No CUDA GPU can be used: it takes an NVIDIA driver and a CUDA build of libtorch. Use the device cpu.");
}

/// Elsewhere libtorch only imitates it, slowly.
bool has_bfloat16(torch::Device device) {
  return device.is_cuda() ? at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8()
                          : usable_instructions() == Instructions::Avx512Bfloat16;
}

}  // namespace

Compute::Compute(const Hardware& hardware) : device(find_device(hardware.device)) {
  if (hardware.precision == Precision::Fastest && has_bfloat16(device)) format = torch::kBFloat16;
  static const int cores = at::get_num_threads();
  threads = std::max(1, cores / static_cast<int>(hardware.callers));
  claim_cores();
}

void Compute::claim_cores() const {
  if (at::get_num_threads() != threads) at::set_num_threads(threads);
}

std::size_t Compute::spare_bytes() const {
  return device.is_cuda() ? at::accelerator::getMemoryInfo(at::accelerator::getDeviceIndex()).first / 4 : 0;
}

bool suits_kernels(const Tensor& tensor) {
  return tensor.is_cpu() && (tensor.scalar_type() == torch::kFloat32 ||
                             (tensor.scalar_type() == torch::kBFloat16 && has_bfloat16(torch::kCPU)));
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
