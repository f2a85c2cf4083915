#include "tests/commands/shell.h"
#include "tests/support/sandbox.h"

namespace isogloss::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Runs scripts/find-libtorch with stand-ins for the NVIDIA driver and for micromamba.
class FindingLibtorch : public Sandbox {
 protected:
  FindingLibtorch() {
    set_environment("PATH", at("bin").string() + ":" + *environment("PATH"));
    set_environment("XDG_DATA_HOME", at("data"));
    set_environment("CMAKE_PREFIX_PATH", "");
    set_environment("ISOGLOSS_LIBTORCH_KIND", "");
    write_program("nvidia-smi", "exit 0");
    write_program("micromamba", R"(
      echo "${!#}" >>asked
      mkdir -p "$5"/{lib,include/torch/csrc/api/include/torch}
      touch "$5"/{lib/libtorch_cpu.so,include/torch/csrc/api/include/torch/torch.h}
      [[ ${!#} != *${REFUSED:-nothing}* ]])");
  }

  void write_program(const std::string& name, const std::string& lines) const {
    std::filesystem::permissions(write("bin/" + name, "#!/bin/bash\n" + lines), std::filesystem::perms::owner_all);
  }

  ShellOutcome find(const QString& kind = {}) const {
    write("asked", "");
    return run_shell(at(""), "'" ISOGLOSS_SOURCE "/scripts/find-libtorch' " + kind);
  }

  std::string asked() const { return read_file(at("asked")); }
};

TEST_F(FindingLibtorch, ADriverGetsTheCudaBuildOnce) {
  const QString folder = find().output;
  EXPECT_THAT(asked(), HasSubstr("=cuda"));
  EXPECT_TRUE(folder.endsWith("-cuda\n"));
  EXPECT_EQ(find().output, folder);
  EXPECT_EQ(asked(), "");
}

TEST_F(FindingLibtorch, ADriverThatFindsNoCardGetsTheProcessorBuild) {
  write_program("nvidia-smi", "exit 6");
  EXPECT_EQ(find().status, 0);
  EXPECT_THAT(asked(), testing::AllOf(HasSubstr("=cpu"), Not(HasSubstr("cuda"))));
}

TEST_F(FindingLibtorch, WithoutTheCudaBuildTheProcessorsServesUntilAskedAgain) {
  set_environment("REFUSED", "cuda");
  const ShellOutcome first = find();
  EXPECT_EQ(first.status, 0);
  EXPECT_FALSE(first.output.contains("-cuda"));
  EXPECT_TRUE(first.errors.contains("ISOGLOSS_LIBTORCH_KIND=cuda"));
  set_environment("REFUSED", "");
  EXPECT_EQ(find().output, first.output);
  EXPECT_EQ(asked(), "");
  EXPECT_TRUE(find("cuda").output.contains("-cuda"));
  EXPECT_TRUE(find().output.contains("-cuda"));
}

TEST_F(FindingLibtorch, PackagesGetTheBuildWithoutMklOrNone) {
  set_environment("REFUSED", "generic");
  const ShellOutcome refused = find("free");
  EXPECT_EQ(refused.status, 1);
  EXPECT_TRUE(refused.output.isEmpty());
  EXPECT_THAT(asked(), Not(HasSubstr("mkl")));
  set_environment("REFUSED", "");
  EXPECT_TRUE(find("free").output.endsWith("-generic\n"));
}

}  // namespace
}  // namespace isogloss::test
