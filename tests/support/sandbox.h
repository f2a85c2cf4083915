#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "core/base/files.h"
#include "core/base/monitor.h"

namespace isogloss::test {

/// Gives a test an empty folder, and keeps it away from the user's cache and settings.
class Sandbox : public testing::Test {
 public:
  ~Sandbox() override;

 protected:
  Sandbox();

  Path at(const Path& relative) const { return folder_ / relative; }
  Path write(const Path& relative, std::string_view bytes) const;
  /// Until the end of the test. An empty value unsets it.
  void set_environment(const std::string& name, const std::string& value);

  /// Gathers warnings.
  Monitor monitor();
  const std::string& warnings() const { return warnings_; }

 private:
  Path folder_;
  std::map<std::string, std::string> old_environment_;
  std::string warnings_;
};

Path fixture(const Path& name);

/// Below ISOGLOSS_DATA. Check with SKIP_WITHOUT_DATA first.
Path real_data(const Path& relative);

/// The message of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

}  // namespace isogloss::test

#define SKIP_WITHOUT_DATA() \
  if (!::isogloss::environment("ISOGLOSS_DATA")) GTEST_SKIP() << "Set ISOGLOSS_DATA to test on real recordings."
