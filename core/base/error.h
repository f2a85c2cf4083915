#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

namespace isogloss {

/// A failure that the user can act on. Its message names the cause and, where there is one, the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown out of a job that was asked to stop.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "Stopped."; }
};

/// A message for the user from any exception. libtorch's own go on with a stack trace, which is left out.
inline std::string describe_failure(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
    return "There is not enough memory. Close other programs, or use fewer recordings or a smaller batch size.";
  }
  const std::string message = failure.what();
  for (const char* start :
       {"CUDA out of memory", "CUDA error: out of memory", "CUDA error: CUBLAS_STATUS_ALLOC_FAILED"}) {
    if (message.starts_with(start)) {
      return "The GPU has run out of memory. Close other programs that use it, choose a smaller batch size or model, "
             "or use the device cpu.";
    }
  }
  return message.substr(0, message.find("\nException raised from"));
}

/// Runs `work`, and puts `context` in front of the message of any failure.
template <class Work>
decltype(auto) with_context(const std::string& context, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& failure) {
    throw Error(context + ": " + describe_failure(failure));
  }
}

}  // namespace isogloss
