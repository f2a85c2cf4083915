#pragma once

#include <vector>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

class Optimiser {
 public:
  explicit Optimiser(std::vector<Tensor> parameters)
      : parameters_(std::move(parameters)), states_(parameters_.size()) {}
  virtual ~Optimiser() = default;

  /// Moves each parameter that has a gradient, and clears the gradient.
  void step(double learning_rate);

 protected:
  /// `state` holds two tensors like the parameter, zero at first.
  virtual void update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
                      double learning_rate) = 0;
  /// Small parameters keep the cores busier when each core takes whole ones.
  virtual bool shares_out_parameters() const { return false; }
  /// From 1.
  std::int64_t step_number() const { return step_number_; }

 private:
  std::vector<Tensor> parameters_;
  std::vector<std::vector<Tensor>> states_;
  std::int64_t step_number_ = 0;
};

enum class Decay : std::uint8_t { InGradient, Decoupled };

/// In one pass over memory, which libtorch's own C++ class is not.
class Adam : public Optimiser {
 public:
  Adam(std::vector<Tensor> parameters, double decay, Decay kind)
      : Optimiser(std::move(parameters)), decay_(decay), kind_(kind) {}

 private:
  void update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
              double learning_rate) override;

  double decay_;
  Decay kind_;
};

/// For matrices: momentum whose singular values are all brought near 1, so that rare directions learn as fast as
/// common ones (Jordan et al., 2024).
class Muon : public Optimiser {
 public:
  Muon(std::vector<Tensor> parameters, double decay, torch::ScalarType format)
      : Optimiser(std::move(parameters)), decay_(decay), format_(format) {}

 private:
  void update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
              double learning_rate) override;

  bool shares_out_parameters() const override { return true; }

  double decay_;
  torch::ScalarType format_;
};

/// With Keras's constants. libtorch has none.
class Adadelta : public Optimiser {
 public:
  using Optimiser::Optimiser;

 private:
  void update(const Tensor& parameter, const Tensor& gradient, const std::vector<Tensor>& state,
              double learning_rate) override;
};

}  // namespace isogloss::ml
