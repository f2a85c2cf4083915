#pragma once

// The optimisers' arithmetic on the CPU, where libtorch spends more on its many small steps than on the numbers.

#include <array>

#include "core/ml/runtime/index.h"

namespace isogloss::ml {

/// Keras's constants.
constexpr float kAdadeltaMemory = 0.95F;
constexpr float kAdadeltaEpsilon = 1e-7F;

void adadelta_step(Index count, float learning_rate, const float* gradients, float* gradient_squares,
                   float* move_squares, float* parameters);

/// Each Newton–Schulz step multiplies X by a polynomial of XᵀX, with the coefficients that Muon's authors tuned.
constexpr int kMuonSteps = 5;
constexpr std::array kMuonPolynomial{3.4445F, -4.775F, 2.0315F};

/// Takes those steps in place. Both sizes are multiples of 32.
void orthogonalise(bool is_bfloat16, void* matrix, Index rows, Index columns);

}  // namespace isogloss::ml
