#include "app/commands/commands.h"
#include "app/qt_start.h"
#include "core/base/installation.h"

namespace isogloss {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

void add_json_flag(CLI::App& parser, Console& console) {
  parser.add_flag("--json", console.wants_json, "Print the result as one JSON value");
  for (CLI::App* inner : parser.get_subcommands({})) add_json_flag(*inner, console);
}

int run_program(int argc, char** argv, Console& console) {
  CLI::App program("A workbench for dialect and accent research. With no command, it opens its window.", "isogloss");
  program.set_version_flag("--version", "isogloss " + program_version());
  program.require_subcommand(0, 1);
  std::vector<std::unique_ptr<Command>> commands;
  for (const CommandMaker& make : command_makers()) commands.push_back(make(program));
  add_json_flag(program, console);
  std::vector<std::string> files;
  program.add_option("FILE", files, "A project, or audio, to open in the window")->check([](const std::string& path) {
    return std::filesystem::exists(path) ? "" : "“" + path + "” is neither a command nor a file";
  });
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return program.exit(failure) == 0 ? 0 : kWrongUsage;
  }
  prepare_libraries();
  const auto chosen = std::ranges::find_if(commands, &Command::is_chosen);
  if (chosen == commands.end()) return run_window(files);
  (*chosen)->run(console);
  return 0;
}

}  // namespace
}  // namespace isogloss

int main(int argc, char** argv) {
  isogloss::Console console;
  try {
    return isogloss::run_program(argc, argv, console);
  } catch (const std::exception& failure) {
    console.complain(isogloss::describe_failure(failure));
    return isogloss::kFailure;
  }
}
