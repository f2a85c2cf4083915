#pragma once

#include <QProcess>

#include "core/base/files.h"

namespace isogloss::test {

struct ShellOutcome {
  int status = 0;
  QString output;
  QString errors;
};

/// Runs a line of Bash in `folder`, with the built program on the path.
inline ShellOutcome run_shell(const Path& folder, const QString& line) {
  QProcess process;
  process.setWorkingDirectory(folder.c_str());
  process.start("/bin/bash", {"-o", "pipefail", "-c", "PATH=${0%/*}:$PATH; " + line, ISOGLOSS_PROGRAM});
  process.waitForFinished(-1);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

}  // namespace isogloss::test
