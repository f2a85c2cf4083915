#include "core/formats/npy.h"

#include <fmt/core.h>

#include <bit>

namespace isogloss {

std::string to_npy(const Matrix& matrix) {
  static_assert(std::endian::native == std::endian::little);
  using namespace std::string_literals;
  // 118 bytes of description (0x76) end the header at 128, so the values are aligned.
  const auto description =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", matrix.rows(), matrix.columns());
  std::string bytes = "\x93NUMPY\x01\x00\x76\x00"s + fmt::format("{:117}\n", description);
  bytes.append(reinterpret_cast<const char*>(matrix.values().data()), matrix.values().size_bytes());
  return bytes;
}

}  // namespace isogloss
