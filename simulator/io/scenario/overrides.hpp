// Applies the command line's changes to a scenario's tree.
#pragma once

#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace simrob::host {

/// As typed. Those for a robot go to the first unless they name another.
struct Overrides {
    struct RobotValue {
        std::string option;  ///< for messages
        std::string typed;   ///< DOTTED.PATH=VALUE, with a path that starts inside the first robot
    };

    std::vector<std::string> robots;       ///< [NAME=]MODEL
    std::vector<std::string> controllers;  ///< [NAME=]CONTROLLER
    std::vector<std::string> params;       ///< [NAME.]KEY=VALUE
    std::vector<std::string> values;       ///< DOTTED.PATH=VALUE
    std::string duration;                  ///< empty to keep the file's
    std::vector<RobotValue> robot_values;  ///< for commands that take a robot, and no scenario
};

/// What follows the = of an option: YAML if it looks like that, and otherwise plain text.
Value parse_typed_value(const std::string& text, const Location& location);

/// As options of `simrob run`.
std::vector<std::string> as_arguments(const Overrides& overrides);

/// Applies each DOTTED.PATH=VALUE of --set to a file that is no scenario.
void set_values(Value& tree, const std::vector<std::string>& typed);

/// The overrides that choose robots' models, which apply before models are read.
void override_models(Value& scenario, const Overrides& overrides);

/// All the others, which may reach into the models.
void override_values(Value& scenario, const Overrides& overrides);

}  // namespace simrob::host
