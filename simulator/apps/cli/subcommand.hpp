// How a command describes itself, for the parser, the help and shell completion.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "apps/cli/console.hpp"
#include "core/model/units.hpp"
#include "io/results/messages.hpp"
#include "io/scenario/run_arguments.hpp"

namespace simrob::host {

struct Option {
    std::string name;  ///< "--seed" or "-j,--jobs"; or "FILE" for an argument that is known by its place
    /// A flag, one value, or a value that may be given many times. It is filled in before `run` is called.
    std::variant<bool*, std::string*, std::vector<std::string>*> target;
    std::string value_name;  ///< as the help shows it, such as "N"
    std::string help;
    bool required = false;
};

inline double read_option(const std::string& option, const std::string& typed, const NumberRule& rule) {
    return rule.read(option_value(option, typed));
}

inline Messages messages_to(const Console& console) {
    return {std::bind_front(&Console::note, &console), std::bind_front(&Console::warn, &console)};
}

/// Every command also takes --json, which sets Console::json.
struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  ///< whole command lines
    std::vector<Option> options;
    std::function<ExitStatus(const Console&)> run;  ///< it owns what the options point at
};

/// All of them, in the order of the help.
std::vector<Subcommand> all_subcommands();

// Each is in its own file.
Subcommand start_subcommand();
Subcommand run_subcommand();
Subcommand join_subcommand();
Subcommand replay_subcommand();
Subcommand export_subcommand();
Subcommand inspect_subcommand();
Subcommand grade_subcommand();
Subcommand check_subcommand();
Subcommand batch_subcommand();
Subcommand merge_subcommand();
Subcommand coverage_subcommand();
Subcommand optimize_subcommand();
Subcommand train_subcommand();
Subcommand map_subcommand();
Subcommand drive_subcommand();
Subcommand serve_subcommand();
Subcommand calibrate_subcommand();
Subcommand new_subcommand();
Subcommand list_subcommand();
Subcommand schema_subcommand();
Subcommand completion_subcommand();

}  // namespace simrob::host
