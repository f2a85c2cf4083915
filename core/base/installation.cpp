#include "core/base/installation.h"

#include <uv.h>

#include <array>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {

std::string program_version() { return ISOGLOSS_VERSION; }

Path installation_folder() {
  std::array<char, 4096> program{};
  std::size_t length = program.size();
  if (const int failure = uv_exepath(program.data(), &length); failure != 0) {
    throw Error(std::string(phrase("The program cannot find its own folder: ")) + uv_strerror(failure) + ".");
  }
  return Path(program.data()).parent_path().parent_path();
}

}  // namespace isogloss
