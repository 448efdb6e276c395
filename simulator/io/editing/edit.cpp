#include "io/editing/edit.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

struct EditSummary {
    EditScope scope;
    const char* action;
    std::string subject;  ///< a name, or "" if the action says it all
};

struct EditSummariser {
    using enum EditScope;

    EditSummary operator()(const edit::AddObject& add) const { return {world, "added", add.object}; }
    EditSummary operator()(const edit::PlaceObject& place) const { return {world, "moved", place.object}; }
    EditSummary operator()(const edit::ResizeObject& resize) const { return {world, "resized", resize.object}; }
    EditSummary operator()(const edit::SetPath& set) const { return {world, "rerouted", set.object}; }
    EditSummary operator()(const edit::RemoveObject& remove) const { return {world, "deleted", remove.object}; }
    EditSummary operator()(const edit::CopyObject& copy) const { return {world, "duplicated", copy.original}; }
    EditSummary operator()(const edit::SetObjectKey& set) const { return {world, "changed", set.object}; }
    EditSummary operator()(const edit::AddFile& add) const { return {layout, "added", add.object}; }
    EditSummary operator()(const edit::SetPolyline& set) const {
        if (!set.original.empty()) return {layout, "duplicated", set.original};
        return {layout, set.adds_point ? "added a point to" : "changed", set.polyline.name};
    }
    EditSummary operator()(const edit::RemovePolyline& remove) const { return {layout, "deleted", remove.name}; }
    EditSummary operator()(const edit::SetTask& /*set*/) const { return {layout, "changed the task", ""}; }
    EditSummary operator()(const edit::SetDuration& /*set*/) const { return {layout, "changed the time limit", ""}; }
    EditSummary operator()(const edit::SetModel& set) const {
        return {robots, set.at ? "added" : "changed the model of", set.robot};
    }
    EditSummary operator()(const edit::CopyRobot& copy) const { return {robots, "duplicated", copy.original}; }
    EditSummary operator()(const edit::RemoveRobot& remove) const { return {robots, "deleted", remove.robot}; }
    EditSummary operator()(const edit::PlaceRobot& place) const { return {robot_pose, "carried", place.robot}; }
    EditSummary operator()(const edit::AddSensor& add) const { return {sensors, "added", add.sensor}; }
    EditSummary operator()(const edit::PlaceSensor& place) const { return {sensors, "moved", place.sensor}; }
    EditSummary operator()(const edit::RemoveSensor& remove) const { return {sensors, "removed", remove.sensor}; }
    EditSummary operator()(const edit::ChooseController& choose) const {
        return {controller, "gave a controller to", choose.robot};
    }
    EditSummary operator()(const edit::SetParam& set) const { return {controller, "set a parameter of", set.robot}; }
    EditSummary operator()(const edit::SetPlaceKey& set) const { return {population, "changed", set.subject}; }
    EditSummary operator()(const edit::AddEvent& add) const { return {population, "changed", add.subject}; }
};

}  // namespace

EditScope scope_of(const Edit& change) {
    return std::visit(EditSummariser(), change).scope;
}

std::string describe(const Edit& change) {
    const EditSummary summary = std::visit(EditSummariser(), change);
    return summary.subject.empty() ? summary.action : fmt::format("{} '{}'", summary.action, summary.subject);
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
