#pragma once

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

struct ModelParts {
  ModelSpec spec;
  ModelShape shape;
  Compute compute;
};

std::unique_ptr<Model> make_tdnn(const ModelParts& parts);
std::unique_ptr<Model> make_linear_head(const ModelParts& parts);
std::unique_ptr<Model> make_mfcc_cnn(const ModelParts& parts);
std::unique_ptr<Model> make_cnn_3x3(const ModelParts& parts);
std::unique_ptr<Model> make_cnn_resnext(const ModelParts& parts);
std::unique_ptr<Model> make_cnn_rnn(const ModelParts& parts);
std::unique_ptr<Model> make_knn(const ModelParts& parts);

}  // namespace isogloss::ml
