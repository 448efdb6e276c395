#include "core/people/reading/extent.hpp"

namespace simrob::host {
namespace {

void cover(const Destination& destination, Bounds& extent) {
    if (destination.point) extent.extend(*destination.point);
}

void cover(const Route& route, Bounds& extent) {
    for (const Step& step : route) {
        cover(step.to, extent);
        for (const Route& branch : step.branches) {
            cover(branch, extent);
        }
    }
}

void cover(const std::vector<Action>& actions, Bounds& extent) {
    for (const Action& action : actions) {
        cover(action.route, extent);
    }
}

}  // namespace

Bounds scripted_extent(const Script& script, std::span<const Place> places) {
    Bounds extent;
    for (const Place& place : places) {
        for (const Vec2& corner : place.outline) {
            extent.extend(Vec3(corner.x(), corner.y(), place.level));
        }
    }
    for (const PersonScript& person : script.people) {
        cover(person.start, extent);
        cover(person.route, extent);
        if (person.conduct.before_leaving) cover(*person.conduct.before_leaving, extent);
    }
    if (script.evacuation) cover(script.evacuation->afterwards, extent);
    for (const Event& event : script.events) {
        cover(event.then, extent);
    }
    for (const Beacon& beacon : script.beacons) {
        cover(beacon.at, extent);
        cover(beacon.role, extent);
    }
    for (const SmartObjectScript& smart_object : script.smart_objects) {
        for (const Destination& point : smart_object.queue) {
            cover(point, extent);
        }
        for (const SmartObjectScript::State& state : smart_object.states) {
            cover(state.then, extent);
        }
    }
    return extent;
}

}  // namespace simrob::host
