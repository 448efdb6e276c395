#include "runtime/simulation/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/recording/stored_json.hpp"

namespace simrob::host {
namespace {

using NamedNumbers = std::vector<std::pair<std::string, std::vector<double>>>;

NamedNumbers numbers_in(const Command& command, const std::vector<Actuation>& actuations, const RobotModel& robot) {
    NamedNumbers numbers{{"speed", {command.speed}},
                         {"steer", {command.steer}},
                         {"turn_rate", {command.turn_rate}},
                         {"left", {command.left}},
                         {"wheel_speeds", command.wheel_speeds}};
    const std::size_t first_actuator = numbers.size();
    for (const ActuatorSpec& actuator : robot.actuators) {
        numbers.emplace_back(actuator.name, std::vector<double>());
    }
    for (const auto& [actuator, values] : actuations) {
        std::vector<double>& sent = numbers[first_actuator + actuator].second;
        sent.insert(sent.end(), values.begin(), values.end());
    }
    return numbers;
}

std::optional<Difference> find_difference(const ReplayBackend& recording, const ControlLoop& loop, std::size_t robot,
                                          const Likeness& likeness) {
    if (!recording.was_stepped(robot)) return std::nullopt;
    const RobotSnapshot& then = recording.recorded(robot);
    ControlLoop::ControllerSlot now = loop.slot(robot);
    if (likeness.as_recorded) now.command = likeness.as_recorded(now.command, then.command, recording.describe(robot));
    if (then.progress != now.progress)
        return Difference{robot, "status", stored::name_of(then.progress), stored::name_of(now.progress)};
    if (then.command.form != now.command.form) {
        return Difference{robot, "form", stored::name_of(then.command.form), stored::name_of(now.command.form)};
    }
    const NamedNumbers recorded = numbers_in(then.command, then.actuations, recording.describe(robot));
    const NamedNumbers obeyed =
        numbers_in(clamped(then.command, recording.describe(robot).drive), then.actuations, recording.describe(robot));
    const NamedNumbers replayed = numbers_in(now.command, now.actuations, recording.describe(robot));
    const auto is_near = [&](double a, double b) { return std::abs(a - b) <= likeness.tolerance; };
    const auto as_text = [](const std::vector<double>& values) {
        return values.empty() ? "nothing" : fmt::format("{}", fmt::join(values, ", "));
    };
    const auto are_alike = [&](const auto& a, const auto& b) {
        return std::ranges::equal(a.second, b.second, is_near);
    };
    if (std::ranges::equal(obeyed, replayed, are_alike)) return std::nullopt;
    for (std::size_t i = 0; i < recorded.size(); ++i) {
        if (are_alike(recorded[i], replayed[i])) continue;
        return Difference{robot, recorded[i].first, as_text(recorded[i].second), as_text(replayed[i].second)};
    }
    return std::nullopt;
}

}  // namespace

Comparison compare_with_recording(ReplayBackend& recording, std::vector<std::unique_ptr<Controller>> controllers,
                                  const Likeness& likeness) {
    ControlLoop loop(recording, std::move(controllers));
    Comparison comparison;
    while (!loop.ended()) {
        comparison.time = recording.time();
        loop.decide();
        for (std::size_t robot = 0; robot < recording.robot_count() && !loop.ended(); ++robot) {
            comparison.difference = find_difference(recording, loop, robot, likeness);
            if (comparison.difference) return comparison;
        }
        if (loop.ended()) break;
        ++comparison.ticks_alike;
        loop.advance();
    }
    for (std::size_t robot = 0; robot < recording.robot_count(); ++robot) {
        comparison.error += loop.slot(robot).error;
    }
    return comparison;
}

}  // namespace simrob::host
