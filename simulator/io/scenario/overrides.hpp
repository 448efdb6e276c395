// Applies a run's changes to a scenario's tree.
#pragma once

#include <string>
#include <vector>

#include "core/model/value.hpp"
#include "io/scenario/run_arguments.hpp"

namespace simrob::host {

/// What follows the = of an option: YAML if it looks like that, and otherwise plain text.
Value parse_typed_value(const std::string& text, const Location& location);

/// Applies those of --set to a file that is no scenario.
void set_values(Value& tree, const std::vector<Setting>& settings);

/// The overrides that choose robots' models, which apply before models are read.
void override_models(Value& scenario, const Overrides& overrides);

/// All the others, which may reach into the models.
void override_values(Value& scenario, const Overrides& overrides);

}  // namespace simrob::host
