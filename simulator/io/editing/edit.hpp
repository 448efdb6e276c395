// A change that the user makes by hand. Things are named, so that an edit can be made again in another seed's world.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "core/model/value.hpp"
#include "core/model/world.hpp"
#include "io/editing/plan.hpp"

namespace simrob::host {

/// What a file that is added to a world holds. The first three are an object's keys.
enum class FileContent { mesh, map, sdf, robot };

}  // namespace simrob::host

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

struct CopyObject {
    std::string object;
    std::string original;
    Pose pose;
};

struct SetObjectKey {
    std::string object;
    std::string key;
    std::string value;  ///< empty for the default
};

/// A mesh, a map or a Gazebo world, as an object.
struct AddFile {
    std::string object;
    FileContent content = FileContent::mesh;
    std::filesystem::path file;
    Vec3 at = Vec3::Zero();
    bool moves_robots = false;  ///< they then start wherever there is room
};

/// Adds it, or changes the one of its kind and name.
struct SetPolyline {
    Polyline polyline;
    std::string original = {};  ///< a new one takes its other keys, such as its colour, from this one
    bool adds_point = false;
};

struct RemovePolyline {
    Polyline::Kind kind = Polyline::Kind::wall;
    std::string name;
};

/// The first robot's. A task of the same kind keeps its other keys.
struct SetTask {
    std::string kind;                                       ///< empty for no task
    std::vector<std::pair<std::string, std::string>> keys;  ///< an empty text is the default
};

struct SetDuration {
    double seconds = 0;
};

/// Gives a robot another model, or adds the robot at `at`.
struct SetModel {
    std::string robot;
    std::string model;  ///< a bundled name or a path
    std::optional<Vec3> at = {};
};

struct CopyRobot {
    std::string robot;
    std::string original;
    Pose pose;
};

struct RemoveRobot {
    std::string robot;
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
                          edit::CopyObject, edit::SetObjectKey, edit::AddFile, edit::SetPolyline, edit::RemovePolyline,
                          edit::SetTask, edit::SetDuration, edit::SetModel, edit::CopyRobot, edit::RemoveRobot,
                          edit::PlaceRobot, edit::AddSensor, edit::PlaceSensor, edit::RemoveSensor,
                          edit::ChooseController, edit::SetParam, edit::SetPlaceKey, edit::AddEvent>;

/// The first two can change while a run goes on. `layout` is what a run takes from its start, such as its task.
enum class EditScope { world, robot_pose, layout, robots, sensors, controller, population };

EditScope scope_of(const Edit& change);
/// "moved 'wall'"
std::string describe(const Edit& change);
/// Empty for an edit of the world.
std::string robot_of(const Edit& change);

}  // namespace simrob::host
