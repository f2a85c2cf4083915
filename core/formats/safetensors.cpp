#include "core/formats/safetensors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

constexpr std::uint64_t kLargestHeaderBytes = 100'000'000;
/// In the order of NumberFormat.
constexpr std::array<std::string_view, 3> kFormatNames{"F32", "F16", "BF16"};

}  // namespace

SafetensorsReader::SafetensorsReader(const Path& path) : path_(path), file_(path, std::ios::binary) {
  if (!file_) throw Error(system_failure("read", path));
  with_context(phrase("The weights in {} are damaged", path.string()), [this] { read_header(); });
}

void SafetensorsReader::read_header() {
  const std::uint64_t file_size = std::filesystem::file_size(path_);
  std::uint64_t header_size = 0;
  file_.read(reinterpret_cast<char*>(&header_size), sizeof header_size);
  data_start_ = sizeof header_size + header_size;
  if (header_size > kLargestHeaderBytes || data_start_ > file_size)
    throw Error(phrase("this is not a safetensors file."));
  std::string text(header_size, '\0');
  file_.read(text.data(), std::ssize(text));
  const auto header = nlohmann::json::parse(text);
  for (const auto& [name, value] : header.items()) {
    if (name == "__metadata__") continue;
    const auto& offsets = value.at("data_offsets");
    const Entry entry{
        .format = value.at("dtype"), .shape = value.at("shape"), .begin = offsets.at(0), .end = offsets.at(1)};
    if (entry.begin > entry.end || entry.end > file_size - data_start_)
      throw Error(phrase("the file ends before {}.", name));
    entries_.emplace(name, entry);
  }
}

TensorBytes SafetensorsReader::read(const std::string& name) {
  const auto fail = [&](const std::string& cause) { return Error(phrase("In {}, {}{}", path_.string(), name, cause)); };
  const auto found = entries_.find(name);
  if (found == entries_.end()) throw fail(phrase(" is missing. Is it the right model?"));
  const Entry& entry = found->second;
  const auto* const format = std::ranges::find(kFormatNames, entry.format);
  if (format == kFormatNames.end()) throw fail(phrase(" holds {}, not floating-point numbers.", entry.format));

  TensorBytes tensor{.format = static_cast<NumberFormat>(format - kFormatNames.begin()), .shape = entry.shape};
  double expected_bytes = tensor.format == NumberFormat::Float32 ? 4 : 2;  // A double cannot wrap around.
  for (const std::int64_t size : entry.shape) expected_bytes *= static_cast<double>(static_cast<std::uint64_t>(size));
  if (expected_bytes != static_cast<double>(entry.end - entry.begin))
    throw fail(phrase(" does not have the size of its shape."));
  tensor.bytes.resize(entry.end - entry.begin);
  file_.seekg(static_cast<std::streamoff>(data_start_ + entry.begin));
  if (!file_.read(tensor.bytes.data(), std::ssize(tensor.bytes))) throw Error(system_failure("read", path_));
  return tensor;
}

void write_safetensors(const Path& path, const TensorMap& tensors) {
  nlohmann::json header = nlohmann::json::object();
  std::size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", kFormatNames.at(static_cast<std::size_t>(tensor.format))},
                    {"shape", tensor.shape},
                    {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  const std::string text = header.dump();
  const std::uint64_t header_size = text.size();
  std::string bytes(reinterpret_cast<const char*>(&header_size), sizeof header_size);
  bytes.reserve(bytes.size() + text.size() + offset);
  bytes += text;
  for (const auto& [name, tensor] : tensors) bytes += tensor.bytes;
  write_file(path, bytes);
}

}  // namespace isogloss
