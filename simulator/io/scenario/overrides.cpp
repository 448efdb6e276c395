#include "io/scenario/overrides.hpp"

#include <algorithm>
#include <optional>

#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

struct Assignment {
    std::string path;
    Value value;
};

Assignment parse_assignment(const std::string& option, const std::string& typed) {
    const Location location = Location::in_option(option + " " + typed);
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == typed.size()) {
        throw InputError(location, "expected KEY=VALUE, with no spaces around the '='");
    }
    return {typed.substr(0, equals), parse_typed_value(typed.substr(equals + 1), location)};
}

/// Splits "robots.NAME.rest" after NAME. Gives nothing for a path that does not lead into one robot.
std::optional<std::pair<std::string, std::string>> split_robot_path(const std::string& path) {
    const std::size_t dot = path.find('.', std::string_view("robots.").size());
    if (!path.starts_with("robots.") || dot == std::string::npos) return std::nullopt;
    return std::pair{path.substr(0, dot + 1), path.substr(dot + 1)};
}

bool chooses_model(const Assignment& assignment) {
    const auto parts = split_robot_path(assignment.path);
    if (parts) return parts->second == "model";
    return assignment.path == "robots" || assignment.path.starts_with("robots.");
}

void set_robot_file(Value& scenario, const std::string& option, const std::string& key, const std::string& typed) {
    const std::size_t equals = typed.find('=');
    const bool names_robot = equals != std::string::npos && typed.find_first_of("/.{") > equals;
    const std::string robot = names_robot ? typed.substr(0, equals) : first_item;
    const std::string file = names_robot ? typed.substr(equals + 1) : typed;
    const Location location = Location::in_option(option + " " + typed);
    set_by_path(scenario, "robots." + robot + "." + key,
                file.starts_with('{') ? parse_yaml(file, location) : Value::scalar(file, location));
}

}  // namespace

Value parse_typed_value(const std::string& text, const Location& location) {
    const bool is_yaml = text.find_first_of("[{\"'") == 0 || text == "null";
    return is_yaml ? parse_yaml(text, location) : Value::scalar(text, location);
}

std::vector<std::string> as_arguments(const Overrides& overrides) {
    std::vector<std::string> arguments;
    for (const auto& [option, values] : {std::pair{"--robot", &overrides.robots},
                                         {"--controller", &overrides.controllers},
                                         {"--param", &overrides.params},
                                         {"--set", &overrides.values}}) {
        for (const std::string& value : *values) {
            arguments.insert(arguments.end(), {option, value});
        }
    }
    if (!overrides.duration.empty()) arguments.insert(arguments.end(), {"--duration", overrides.duration});
    return arguments;
}

void set_values(Value& tree, const std::vector<std::string>& typed) {
    for (const std::string& one : typed) {
        Assignment assignment = parse_assignment("--set", one);
        set_by_path(tree, assignment.path, std::move(assignment.value));
    }
}

void override_models(Value& scenario, const Overrides& overrides) {
    for (const std::string& typed : overrides.values) {
        Assignment assignment = parse_assignment("--set", typed);
        if (chooses_model(assignment)) set_by_path(scenario, assignment.path, std::move(assignment.value));
    }
    for (const std::string& typed : overrides.robots) {
        set_robot_file(scenario, "--robot", "model", typed);
    }
}

void override_values(Value& scenario, const Overrides& overrides) {
    for (const std::string& typed : overrides.controllers) {
        set_robot_file(scenario, "--controller", "controller", typed);
    }
    for (const std::string& typed : overrides.values) {
        Assignment assignment = parse_assignment("--set", typed);
        if (chooses_model(assignment)) continue;
        // A model's keys now stand in the robot's own entry.
        const auto parts = split_robot_path(assignment.path);
        if (parts && parts->second.starts_with("model.")) {
            assignment.path = parts->first + parts->second.substr(std::string_view("model.").size());
        }
        set_by_path(scenario, assignment.path, std::move(assignment.value));
    }
    for (const auto& [option, typed] : overrides.robot_values) {
        Assignment assignment = parse_assignment(option, typed);
        if (assignment.path == "model" || assignment.path == "remove" || assignment.path == "repeat") {
            assignment.value.fail("only a value inside the robot can be changed; name another robot in its place");
        }
        set_by_path(scenario, std::string("robots.") + first_item + "." + assignment.path, std::move(assignment.value));
    }
    for (const std::string& typed : overrides.params) {
        Assignment assignment = parse_assignment("--param", typed);
        const std::size_t dot = assignment.path.find('.');
        const std::string robot = dot == std::string::npos ? first_item : assignment.path.substr(0, dot);
        set_by_path(scenario, "robots." + robot + ".params." + assignment.path.substr(dot + 1),
                    std::move(assignment.value));
    }
    if (!overrides.duration.empty()) {
        set_by_path(scenario, "duration",
                    Value::scalar(overrides.duration, Location::in_option("--duration " + overrides.duration)));
    }
}

}  // namespace simrob::host
