#include "io/scenario/overrides.hpp"

#include <algorithm>
#include <optional>

#include "core/model/units.hpp"
#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

struct Assignment {
    std::string path;
    Value value;
};

Assignment assignment_of(const std::string& option, const Setting& setting) {
    return {setting.path, parse_typed_value(setting.value, Location::in_option(option + " " + to_text(setting)))};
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

void set_robot_file(Value& scenario, const std::string& option, const std::string& key, const Replacement& chosen) {
    const std::string robot = chosen.robot.empty() ? first_item : chosen.robot;
    const std::string& file = chosen.file;
    const Location location = Location::in_option(option + " " + to_text(chosen));
    set_by_path(scenario, "robots." + robot + "." + key,
                file.starts_with('{') ? parse_yaml(file, location) : Value::scalar(file, location));
}

}  // namespace

Value parse_typed_value(const std::string& text, const Location& location) {
    const bool is_yaml = text.find_first_of("[{\"'") == 0 || text == "null";
    return is_yaml ? parse_yaml(text, location) : Value::scalar(text, location);
}

void set_values(Value& tree, const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
        Assignment assignment = assignment_of("--set", setting);
        set_by_path(tree, assignment.path, std::move(assignment.value));
    }
}

void override_models(Value& scenario, const Overrides& overrides) {
    for (const Setting& setting : overrides.values) {
        Assignment assignment = assignment_of("--set", setting);
        if (chooses_model(assignment)) set_by_path(scenario, assignment.path, std::move(assignment.value));
    }
    for (const Replacement& chosen : overrides.robots) {
        set_robot_file(scenario, "--robot", "model", chosen);
    }
}

void override_values(Value& scenario, const Overrides& overrides) {
    for (const Replacement& chosen : overrides.controllers) {
        set_robot_file(scenario, "--controller", "controller", chosen);
    }
    for (const Setting& setting : overrides.values) {
        Assignment assignment = assignment_of("--set", setting);
        if (chooses_model(assignment)) continue;
        // A model's keys now stand in the robot's own entry.
        const auto parts = split_robot_path(assignment.path);
        if (parts && parts->second.starts_with("model.")) {
            assignment.path = parts->first + parts->second.substr(std::string_view("model.").size());
        }
        set_by_path(scenario, assignment.path, std::move(assignment.value));
    }
    for (const auto& [option, setting] : overrides.robot_values) {
        Assignment assignment = assignment_of(option, setting);
        if (assignment.path == "model" || assignment.path == "remove" || assignment.path == "repeat") {
            assignment.value.fail(
                "only a value inside the robot can be changed; to replace the whole robot, name another robot");
        }
        set_by_path(scenario, std::string("robots.") + first_item + "." + assignment.path, std::move(assignment.value));
    }
    for (const Setting& setting : overrides.params) {
        Assignment assignment = assignment_of("--param", setting);
        const std::size_t dot = assignment.path.find('.');
        const std::string robot = dot == std::string::npos ? first_item : assignment.path.substr(0, dot);
        set_by_path(scenario, "robots." + robot + ".params." + assignment.path.substr(dot + 1),
                    std::move(assignment.value));
    }
    if (overrides.duration) {
        const std::string seconds = Quantity{*overrides.duration}.to_text();
        set_by_path(scenario, "duration", Value::scalar(seconds, Location::in_option("--duration " + seconds)));
    }
}

}  // namespace simrob::host
