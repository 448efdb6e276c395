// A run's options as words: as users type them, as reports show them, and as result stores and recordings keep them.
#pragma once

#include "core/model/run_spec.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

using Words = std::vector<std::string>;

/// What an option was given. Its errors name the option.
Value option_value(const std::string& option, const std::string& typed);

// Each parser throws an InputError that names the option.
/// KEY=VALUE
Setting parse_setting(const std::string& option, const std::string& typed);
std::vector<Setting> parse_settings(const std::string& option, const Words& typed);
/// [NAME=]FILE
Replacement parse_replacement(const std::string& typed);

/// Each is as it was typed; an empty one was not given.
struct TypedOverrides {
    Words robots;
    Words controllers;
    Words params;
    Words values;
    std::string duration;

    Overrides parsed() const;
};

struct TypedLimits {
    std::string step_budget;
    std::string memory_limit;

    ControllerLimits parsed() const;
};

std::string to_text(const Setting& setting);
std::string to_text(const Replacement& replacement);
/// As options of `simrob run`. Limits that are the default are left out.
Words as_arguments(const Overrides& overrides, const ControllerLimits& limits = {});
/// All that follows `simrob run`.
Words as_arguments(const RunSpec& spec);
/// The reverse of the first.
std::pair<Overrides, ControllerLimits> parse_arguments(const Words& options);

}  // namespace simrob::host
