#pragma once

#include <CLI/CLI.hpp>

#include <memory>

#include "app/console.h"

namespace isogloss {

/// A subcommand. Its constructor binds its options, and `run` is called if the user names it.
class Command {
 public:
  virtual ~Command() = default;
  virtual void run(Console& console) = 0;

  bool is_chosen() const { return parser_->parsed(); }

 protected:
  Command(CLI::App& program, const std::string& name, const std::string& description)
      : parser_(program.add_subcommand(name, description)) {}

  CLI::App& parser() { return *parser_; }
  void add_project_argument(std::string& path) { parser_->add_option("PROJECT", path, "The project file")->required(); }

  void add_run_option(std::int64_t& run) { parser_->add_option("--run", run, "The run's number")->required(); }

 private:
  CLI::App* parser_;
};

std::unique_ptr<Command> make_demo_command(CLI::App& program);
std::unique_ptr<Command> make_import_command(CLI::App& program);
std::unique_ptr<Command> make_list_command(CLI::App& program);
std::unique_ptr<Command> make_features_command(CLI::App& program);
std::unique_ptr<Command> make_train_command(CLI::App& program);
std::unique_ptr<Command> make_runs_command(CLI::App& program);
std::unique_ptr<Command> make_predict_command(CLI::App& program);
std::unique_ptr<Command> make_disputes_command(CLI::App& program);
std::unique_ptr<Command> make_sweep_command(CLI::App& program);
std::unique_ptr<Command> make_run_command(CLI::App& program);
std::unique_ptr<Command> make_merge_command(CLI::App& program);
std::unique_ptr<Command> make_scores_command(CLI::App& program);
std::unique_ptr<Command> make_compare_command(CLI::App& program);
std::unique_ptr<Command> make_figure_command(CLI::App& program);
std::unique_ptr<Command> make_report_command(CLI::App& program);
std::unique_ptr<Command> make_background_command(CLI::App& program);

}  // namespace isogloss
