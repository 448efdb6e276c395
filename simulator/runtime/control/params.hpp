// Checks a user's parameters against those that a controller declares.
#pragma once

#include <string>
#include <vector>

#include "core/model/value.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host {

/// A value for each declared parameter: from the mapping `given`, else from `inherited`, else its default.
/// An unknown or unfit one in `given` is an InputError; one in `inherited` is added to `warnings`.
std::vector<ParamValue> resolve_params(const Program& program, const Value& given, const Value& inherited,
                                       FileSource& files, std::vector<std::string>& warnings);

}  // namespace simrob::host
