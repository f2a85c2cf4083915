#include <uv.h>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/ml/engine.h"

namespace isogloss {
namespace {

const Engine* load_engine() {
  uv_lib_t module{};
  void* entry = nullptr;
  // It stays loaded, as libtorch's threads cannot be unloaded safely.
  if (uv_dlopen((installation_folder() / ISOGLOSS_ML_MODULE).string().c_str(), &module) != 0 ||
      uv_dlsym(&module, "isogloss_engine", &entry) != 0) {
    const std::string cause = uv_dlerror(&module);
    uv_dlclose(&module);
    throw Error("The learning module cannot be loaded (" + cause + "). Install Isogloss again.");
  }
  return reinterpret_cast<const Engine* (*)()>(entry)();
}

}  // namespace

const Engine& engine() {
  static const Engine* const loaded = load_engine();
  return *loaded;
}

}  // namespace isogloss
