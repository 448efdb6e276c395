// Checks a user's parameters against those that a plugin declares.
#pragma once

#include <string>
#include <vector>

#include "control/plugin.hpp"
#include "model/value.hpp"

namespace simrob {

struct ParamValue {
    std::string name;
    std::vector<double> numbers;
    std::string text;
};

/// A value for each declared parameter: from the mapping `given`, else from `inherited`, else its default.
/// An unknown one in `given` is an InputError; one in `inherited` is added to `warnings`.
std::vector<ParamValue> resolve_params(const Plugin& plugin, const Value& given, const Value& inherited,
                                       std::vector<std::string>& warnings);

}  // namespace simrob
