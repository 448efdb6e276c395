// Checks a user's parameters against those that a controller declares.
#pragma once

#include <string>
#include <vector>

#include "core/model/scenario.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host {

/// A parameter was given that the controller does not declare.
class UnknownParamError : public InputError {
public:
    UnknownParamError(const Value& given, const std::filesystem::path& controller_file, bool resembles_another,
                      std::string_view message)
        : InputError(given.location, message),
          key(given.key),
          controller(controller_file),
          may_be_misspelt(resembles_another) {}

    std::string key;
    std::filesystem::path controller;
    bool may_be_misspelt;
};

/// That of a number which is typed without one; empty if its type has none.
std::string_view unit_of(const ParamSpec& param);
/// Whether its value is one number that may have decimals.
bool is_one_number(const ParamSpec& param);

/// A value for each declared parameter: from the mapping `given`, else from `inherited`, else its default.
/// An unknown or unfit one in `given` is an InputError; one in `inherited` is added to `warnings`.
std::vector<ParamValue> resolve_params(const ProgramInfo& program, const Value& given, const Value& inherited,
                                       FileSource& files, std::vector<std::string>& warnings);

/// For a robot that the caller drives. It gets all that the scenario and the task give it: by the type in `declared`,
/// or else as the numbers or the text that it looks like.
std::vector<ParamValue> manual_params(const ControllerChoice& choice, std::vector<ParamSpec> declared,
                                      FileSource& files, std::vector<std::string>& warnings);

}  // namespace simrob::host
