#include <array>

#include "app/commands/commands.h"
#include "app/window.h"

namespace isogloss {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

int run_program(int argc, char** argv, Console& console) {
  CLI::App program("A workbench for dialect and accent research. With no command, it opens its window.", "isogloss");
  program.set_version_flag("--version", "isogloss " ISOGLOSS_VERSION);
  program.require_subcommand(0, 1);
  const std::array commands{make_demo_command(program),     make_import_command(program),  make_list_command(program),
                            make_features_command(program), make_train_command(program),   make_runs_command(program),
                            make_predict_command(program),  make_disputes_command(program)};
  std::vector<CLI::App*> parsers = program.get_subcommands({});
  parsers.push_back(&program);
  for (CLI::App* parser : parsers) parser->add_flag("--json", console.wants_json, "Print the result as one JSON value");
  std::vector<std::string> files;
  program.add_option("FILE", files, "A project, or audio, to open in the window")->check([](const std::string& path) {
    return std::filesystem::exists(path) ? "" : "“" + path + "” is neither a command nor a file";
  });
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return program.exit(failure) == 0 ? 0 : kWrongUsage;
  }
  const auto* const chosen = std::ranges::find_if(commands, &Command::is_chosen);
  if (chosen == commands.end()) return run_window(argv[0], files);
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
