#include "core/ml/runtime/optimiser_kernels.h"

#include <cmath>

#include "core/ml/layers/matrix_product.h"

namespace isogloss::ml {

void adadelta_step(Index count, float learning_rate, const float* gradients, float* gradient_squares,
                   float* move_squares, float* parameters) {
  with_cpu(false, [&]<class Cpu>(Cpu) {
    Cpu::run([=] {
      each_lane(count, [&](Index i) {
        gradient_squares[i] += (1 - kAdadeltaMemory) * (gradients[i] * gradients[i] - gradient_squares[i]);
        const float move =
            gradients[i] * std::sqrt((move_squares[i] + kAdadeltaEpsilon) / (gradient_squares[i] + kAdadeltaEpsilon));
        move_squares[i] += (1 - kAdadeltaMemory) * (move * move - move_squares[i]);
        parameters[i] -= learning_rate * move;
      });
    });
  });
}

void orthogonalise(bool is_bfloat16, void* matrix, Index rows, Index columns) {
  with_cpu(is_bfloat16, [&]<class Cpu>(Cpu) {
    using T = typename Cpu::Element;
    constexpr Index kPacked = Cpu::kPacked;
    const Offsets each_row = grid_offsets(std::max(rows, columns), columns);
    const Offsets each_paired_row = grid_offsets(rows / kPacked, columns * kPacked);
    const Offsets each_column = grid_offsets(columns, kPacked);
    const Buffer<T> paired(std::ssize(each_row) * columns);
    const auto times_square = [&](const T* left, Index left_rows, const T* square, auto* result) {
      for (Index i = 0; i < columns * columns; i += 2 * columns)
        as_entries<Cpu>(square + i, columns, columns, paired.at(i));
      const T* right = kPacked == 1 ? square : paired.at();
      multiply<Cpu>({left, first_of(each_row, left_rows), first_of(each_column, columns / kPacked), right, columns},
                    result);
    };
    const Buffer<T> spare(rows * columns);
    const Buffer<T> gram(columns * columns);
    const Buffer<float> gram_squared(columns * columns);
    T* x = spare.at();
    T* next = static_cast<T*>(matrix);
    static_assert(kMuonSteps % 2 == 1, "The last step must write to `matrix`.");
    std::copy_n(next, rows * columns, x);
    for (int step = 0; step < kMuonSteps; ++step, std::swap(x, next)) {
      const T* entries = as_entries<Cpu>(x, rows / 2 * columns, rows / 2 * columns, paired.at());
      multiply<Cpu>({entries, each_column, each_paired_row, entries, columns}, gram.at());
      times_square(gram.at(), columns, gram.at(), gram_squared.at());
      Cpu::run([columns, first = gram.at(), second = gram_squared.at()] {
        for (Index i = 0; i < columns; ++i) second[i * columns + i] += kMuonPolynomial[0] / kMuonPolynomial[2];
        each_lane(columns * columns, [&](Index i) {
          first[i] = narrow<T>(kMuonPolynomial[1] * widen(first[i]) + kMuonPolynomial[2] * second[i]);
        });
      });
      times_square(x, rows, gram.at(), next);
    }
  });
}

}  // namespace isogloss::ml
