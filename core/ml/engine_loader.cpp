#include <dlfcn.h>

#include "core/base/error.h"
#include "core/ml/engine.h"

namespace isogloss {
namespace {

const Engine* load_engine() {
  // The program's run path leads to the module. It stays loaded, as libtorch's threads cannot be unloaded safely.
  void* module = dlopen(ISOGLOSS_ML_MODULE, RTLD_LAZY | RTLD_LOCAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "isogloss_engine");
  if (entry == nullptr) {
    throw Error(std::string("The learning module cannot be loaded (") + dlerror() + "). Install Isogloss again.");
  }
  return reinterpret_cast<const Engine* (*)()>(entry)();
}

}  // namespace

const Engine& engine() {
  static const Engine* const loaded = load_engine();
  return *loaded;
}

}  // namespace isogloss
