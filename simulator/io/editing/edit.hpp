// A change that the user makes by hand. Things are named, so that an edit can be made again in another seed's world.
#pragma once

#include <string>
#include <variant>

#include "core/model/value.hpp"
#include "core/model/world.hpp"

namespace simrob::host::edit {

struct AddObject {
    std::string object;
    Shape shape;
    Vec3 at;
};

/// `pose` is at the start of the run. A path moves with it.
struct PlaceObject {
    std::string object;
    Pose pose;
};

struct ResizeObject {
    std::string object;
    Vec3 size;  ///< of the box around it, along its own axes
    Pose pose;
};

/// With fewer than two points it stands still.
struct SetPath {
    std::string object;
    CyclicPath path;
};

struct RemoveObject {
    std::string object;
};

/// It is carried there now, and starts there from now on.
struct PlaceRobot {
    std::string robot;
    Pose pose;
    Pose from;  ///< where undoing puts it back
};

struct AddSensor {
    std::string robot;
    std::string sensor;
    std::string preset;
    Pose pose;  ///< on the body
};

struct PlaceSensor {
    std::string robot;
    std::string sensor;
    Pose pose;  ///< on its link
};

struct RemoveSensor {
    std::string robot;
    std::string sensor;
};

struct ChooseController {
    std::string robot;
    std::string controller;  ///< a bundled name or a path
};

struct SetParam {
    std::string robot;
    std::string key;
    std::string typed;  ///< as after the = of --param; empty for the default
};

struct SetPlaceKey {
    std::string subject;  ///< a place
    std::string key;
    std::string value;
};

/// What was done to a person, an event or a smart object, as an event of the scenario.
struct AddEvent {
    std::string subject;
    std::string event;  ///< its name; it takes the place of one that has that
    double time = 0;
    Value action;
};

}  // namespace simrob::host::edit

namespace simrob::host {

using Edit = std::variant<edit::AddObject, edit::PlaceObject, edit::ResizeObject, edit::SetPath, edit::RemoveObject,
                          edit::PlaceRobot, edit::AddSensor, edit::PlaceSensor, edit::RemoveSensor,
                          edit::ChooseController, edit::SetParam, edit::SetPlaceKey, edit::AddEvent>;

/// The first two can change while a run goes on.
enum class EditScope { world, robot_pose, sensors, controller, population };

EditScope scope_of(const Edit& change);
/// "moved 'wall'"
std::string describe(const Edit& change);
/// Empty for an edit of the world.
std::string robot_of(const Edit& change);

}  // namespace simrob::host
