#include "tests/support/sandbox.h"

#include <cstdlib>

#include "core/hub/hub.h"

namespace isogloss::test {
namespace {

void put_environment(const std::string& name, const std::string& value) {
  value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::canonical(std::filesystem::temp_directory_path()) / "isogloss-test-XXXXXX";
  folder_ = mkdtemp(pattern.data());
  set_environment("HF_HUB_CACHE", hub_cache_folder());  // Pretrained models are too large to fetch for each test.
  set_environment("XDG_CACHE_HOME", at("cache"));
}

Sandbox::~Sandbox() {
  for (const auto& [name, value] : old_environment_) put_environment(name, value);
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Path Sandbox::write(const Path& relative, std::string_view bytes) const {
  write_file(at(relative), bytes);
  return at(relative);
}

void Sandbox::set_environment(const std::string& name, const std::string& value) {
  old_environment_.emplace(name, environment(name.c_str()).value_or(""));
  put_environment(name, value);
}

Monitor Sandbox::monitor() {
  return {.on_warning = [this](const std::string& message) { warnings_ += message + "\n"; }};
}

Path fixture(const Path& name) { return ISOGLOSS_FIXTURES / name; }

Path real_data(const Path& relative) { return environment("ISOGLOSS_DATA").value_or("") / relative; }

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& failure) {
    return failure.what();
  }
  return "no error";
}

}  // namespace isogloss::test
