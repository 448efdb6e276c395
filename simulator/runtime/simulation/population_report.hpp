// What a run's report says of its people, smart objects, events and evacuation.
#pragma once

#include "core/model/snapshot.hpp"
#include "io/results/json.hpp"

namespace simrob::host {

inline Json pose_as_json(const Vec3& at, double yaw, double pitch, double roll) {
    return {{"x", json_number(at.x())}, {"y", json_number(at.y())},    {"z", json_number(at.z())},
            {"yaw", json_number(yaw)},  {"pitch", json_number(pitch)}, {"roll", json_number(roll)}};
}

void add_population(const Population& population, const PopulationState& last, Json& report);

/// There is at least one person.
std::string people_as_text(const Population& population, const Snapshot& last);

}  // namespace simrob::host
