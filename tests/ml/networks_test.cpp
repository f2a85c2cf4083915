#include <gmock/gmock.h>
#include <torch/cuda.h>

#include "core/base/error.h"
#include "core/ml/models/chunk_source.h"
#include "core/ml/models/models.h"
#include "core/ml/runtime/torch_engine.h"

namespace isogloss::test {
namespace {

std::unique_ptr<Model> fresh_model(std::string_view name, std::size_t classes) {
  return ml::torch_engine().make_model(find_model(name), {.classes = classes}, 1, {});
}

TEST(Catalogue, HasAClassForEachModel) {
  for (const ModelSpec& spec : all_models()) {
    EXPECT_TRUE(spec.is_pretrained() || ml::model_makers().contains(spec.name)) << spec.name;
  }
}

TEST(Networks, HaveThePapersParameterCounts) {
  EXPECT_EQ(fresh_model("cnn-3x3", 10)->parameter_count(), 11'372'176);
  EXPECT_EQ(fresh_model("cnn-resnext", 10)->parameter_count(), 11'335'094);
  EXPECT_EQ(fresh_model("mfcc-cnn", 8)->parameter_count(), 65'320);
}

TEST(Networks, ShowEachLayersFiltersAndMaps) {
  const auto views = fresh_model("mfcc-cnn", 2)->look_inside(ml::to_matrix(torch::randn({70, 13})));
  ASSERT_EQ(views.size(), 2U);
  EXPECT_EQ(views[1].name, "conv2");
  ASSERT_EQ(views[0].maps.size(), 64U);
  EXPECT_EQ(ml::as_tensor(views[0].filters[0]).sizes(), (std::vector<ml::Index>{3, 3}));
  EXPECT_EQ(ml::as_tensor(views[0].maps[0]).sizes(), (std::vector<ml::Index>{24, 4}));
}

TEST(ChunkSource, CutsTheSameChunksFromResidentFeatures) {
  const StoredFeatures long_one(ml::to_matrix(torch::randn({30, 3})));
  const StoredFeatures short_one(ml::to_matrix(torch::randn({4, 3})));
  const std::vector<Example> examples{{.features = &short_one}, {.features = &long_one}};
  const std::vector<ml::ChunkPlace> places{{1, 20}, {0, 0}, {1, 5}};
  const ml::Tensor resident = ml::ChunkSource(examples, 10, torch::kCPU, 1000).cut(places);
  EXPECT_TRUE(resident.equal(ml::ChunkSource(examples, 10, torch::kCPU, 0).cut(places)));
  EXPECT_EQ(resident[1][9][2].item<float>(), short_one.whole().row(1)[2]);
}

TEST(Devices, RunningOutOfGpuMemoryNamesTheNextStep) {
  const c10::OutOfMemoryError failure({"malloc", "CUDACachingAllocator.cpp", 1},
                                      "CUDA out of memory. Tried to allocate 2.00 GiB.");
  EXPECT_THAT(describe_failure(failure), testing::AllOf(testing::StartsWith("The GPU has run out of memory."),
                                                        testing::HasSubstr("smaller batch size")));
}

TEST(Devices, AutoTakesAGpuOnlyWhereThereIsOne) {
  const bool has_gpu = torch::cuda::is_available();
  EXPECT_EQ(ml::Compute({.device = "auto"}).device.is_cuda(), has_gpu);
  EXPECT_THROW(ml::Compute({.device = "tpu"}), Error);
  if (has_gpu) return;
  EXPECT_THROW(ml::Compute({.device = "cuda"}), Error);
}

}  // namespace
}  // namespace isogloss::test
