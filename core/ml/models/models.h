#pragma once

#include <map>
#include <string_view>

#include "core/ml/runtime/compute.h"

namespace isogloss::ml {

struct ModelParts {
  ModelSpec spec;
  ModelShape shape;
  Compute compute;
};

using ModelMaker = std::unique_ptr<Model> (*)(const ModelParts& parts);

/// By the catalogue's names. All pretrained models share the one called "linear-head".
inline std::map<std::string_view, ModelMaker>& model_makers() {
  static std::map<std::string_view, ModelMaker> makers;
  return makers;
}

/// A constant of this type makes the class part of the module.
template <class Kind>
struct ListedModel {
  explicit ListedModel(std::string_view name) {
    model_makers()[name] = [](const ModelParts& parts) -> std::unique_ptr<Model> {
      return std::make_unique<Kind>(parts);
    };
  }
};

}  // namespace isogloss::ml
