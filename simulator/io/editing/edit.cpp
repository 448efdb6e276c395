#include "io/editing/edit.hpp"

#include <fmt/format.h>

#include <array>

namespace simrob::host {

EditScope scope_of(const Edit& change) {
    return std::visit(
        [](const auto& kind) {
            if constexpr (requires { kind.object; }) {
                return EditScope::world;
            } else if constexpr (requires { kind.sensor; }) {
                return EditScope::sensors;
            } else if constexpr (requires { kind.subject; }) {
                return EditScope::population;
            } else {
                return requires {
                    kind.pose;
                }
                ? EditScope::robot_pose : EditScope::controller;
            }
        },
        change);
}

std::string describe(const Edit& change) {
    constexpr std::array due_actions{"added",
                                     "moved",
                                     "resized",
                                     "rerouted",
                                     "deleted",
                                     "carried",
                                     "added",
                                     "moved",
                                     "removed",
                                     "gave a controller to",
                                     "set a parameter of",
                                     "changed",
                                     "changed"};
    static_assert(due_actions.size() == std::variant_size_v<Edit>);
    const auto name_in = [](const auto& kind) {
        if constexpr (requires { kind.object; }) {
            return kind.object;
        } else if constexpr (requires { kind.sensor; }) {
            return kind.sensor;
        } else if constexpr (requires { kind.subject; }) {
            return kind.subject;
        } else {
            return kind.robot;
        }
    };
    return fmt::format("{} '{}'", due_actions.at(change.index()), std::visit(name_in, change));
}

std::string robot_of(const Edit& change) {
    return std::visit(
        [](const auto& kind) {
            if constexpr (requires { kind.robot; }) {
                return kind.robot;
            } else {
                return std::string();
            }
        },
        change);
}

}  // namespace simrob::host
