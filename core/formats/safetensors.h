#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace isogloss {

enum class NumberFormat : std::uint8_t { Float32, Float16, BFloat16 };

struct TensorBytes {
  NumberFormat format = NumberFormat::Float32;
  std::vector<std::int64_t> shape;
  std::string bytes;
};

using TensorMap = std::map<std::string, TensorBytes>;

/// Reads the tensors of a safetensors file one by one, so that those not asked for cost nothing.
class SafetensorsReader {
 public:
  explicit SafetensorsReader(const Path& path);

  bool contains(const std::string& name) const { return entries_.contains(name); }
  /// Throws, naming the file and the tensor, if it is missing, damaged or not of floats.
  TensorBytes read(const std::string& name);

 private:
  struct Entry {
    std::string format;
    std::vector<std::int64_t> shape;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
  };

  void read_header();

  Path path_;
  std::ifstream file_;
  std::uint64_t data_start_ = 0;
  std::map<std::string, Entry> entries_;
};

void write_safetensors(const Path& path, const TensorMap& tensors);

}  // namespace isogloss
