// The names under which a recording stores the model's types as JSON. They are part of its format: add, never rename.
// A key that an older recording lacks leaves its field at the default.
#pragma once

#include <array>

#include "core/model/snapshot.hpp"
#include "io/recording/recording.hpp"

namespace simrob::host::stored {

// Each enumeration's names, in its order.
constexpr auto names_of(Shape::Kind /*kind*/) {
    return std::array{"box", "cylinder", "sphere"};
}
constexpr auto names_of(Light::Kind /*kind*/) {
    return std::array{"point", "spot", "directional"};
}
constexpr auto names_of(Condition::Kind /*kind*/) {
    return std::array{"near", "far", "state", "contact", "inside", "time", "open", "closed"};
}
constexpr auto names_of(Value::Kind /*kind*/) {
    return std::array{"null", "scalar", "list", "map"};
}
constexpr auto names_of(Command::Form /*form*/) {
    return std::array{"steer", "turn", "wheels", "move"};
}
constexpr auto names_of(ReportFrame /*frame*/) {
    return std::array{"robot", "odometry", "world"};
}
constexpr auto names_of(Drawing::Content /*content*/) {
    return std::array{"places", "particles", "ellipses"};
}
constexpr auto names_of(Progress /*progress*/) {
    return std::array{"running", "done", "gave_up", "failed"};
}

// Each lists a type's fields for both writing and reading, so `Self` may be const.
template <typename Self, typename Type>
concept Is = std::same_as<std::remove_const_t<Self>, Type>;

void fields(auto& pass, Is<NamedValue> auto& x) {
    pass("name", x.name)("value", x.value);
}

void fields(auto& pass, Is<Pose> auto& x) {
    pass("position", x.position)("rotation", x.rotation);
}

void fields(auto& pass, Is<Shape> auto& x) {
    pass("kind", x.kind)("half_size", x.half_size);
}

void fields(auto& pass, Is<PlacedShape> auto& x) {
    pass("shape", x.shape)("pose", x.pose);
}

void fields(auto& pass, Is<Material> auto& x) {
    pass("name", x.name)("diffuse", x.diffuse)("specular", x.specular)("shininess", x.shininess)("opacity", x.opacity);
}

void fields(auto& pass, Is<Light> auto& x) {
    pass("name", x.name)("kind", x.kind)("position", x.position)("direction", x.direction)("colour", x.colour)("cone",
                                                                                                               x.cone);
}

void fields(auto& pass, Is<MeshPart> auto& x) {
    pass("name", x.name)("material", x.material);
}

void fields(auto& pass, Is<Mesh> auto& x) {
    pass("parts", x.parts)("materials", x.materials)("lights", x.lights)("bounds", x.bounds);
}

void fields(auto& pass, Is<Geom> auto& x) {
    pass("pose", x.pose)("shape", x.shape)("mesh", x.mesh)("mesh_scale", x.mesh_scale)("colour", x.colour);
}

void fields(auto& pass, Is<Surface> auto& x) {
    pass("friction", x.friction)("roughness", x.roughness)("reflectance", x.reflectance)("glass", x.glass);
}

void fields(auto& pass, Is<CyclicPath> auto& x) {
    pass("points", x.points)("speed", x.speed);
}

void fields(auto& pass, Is<RoadSign> auto& x) {
    pass("meaning", x.meaning)("number", x.number)("durations", x.durations)("offset", x.offset)("smart_object",
                                                                                                 x.smart_object);
}

void fields(auto& pass, Is<Object> auto& x) {
    pass("name", x.name)("figure", x.geom)("surface", x.surface)("part_surfaces", x.part_surfaces)("mass", x.mass)(
        "path", x.path)("landmark", x.landmark)("is_driven", x.is_driven)("looks", x.looks)("sign", x.sign);
}

void fields(auto& pass, Is<Ground> auto& x) {
    pass("surface", x.surface)("colour", x.colour);
}

void fields(auto& pass, Is<PaintedLine> auto& x) {
    pass("points", x.points)("width", x.width)("colour", x.colour)("reflectance", x.reflectance);
}

void fields(auto& pass, Is<DailySpan> auto& x) {
    pass("from", x.from)("until", x.until);
}

void fields(auto& pass, Is<Place> auto& x) {
    pass("name", x.name)("kind", x.kind)("outline", x.outline)("level", x.level)("parent", x.parent)(
        "capacity", x.capacity)("hours", x.hours)("height", x.height);
}

void fields(auto& pass, Is<Person> auto& x) {
    pass("name", x.name)("profile", x.profile)("radius", x.radius)("height", x.height)("colour", x.colour);
}

void fields(auto& pass, Is<SmartObject::State> auto& x) {
    pass("name", x.name)("light", x.light);
}

void fields(auto& pass, Is<SmartObject> auto& x) {
    pass("name", x.name)("position", x.position)("states", x.states);
}

void fields(auto& pass, Is<Population> auto& x) {
    pass("clock", x.clock)("places", x.places)("people", x.people)("smart_objects", x.smart_objects)("moods", x.moods)(
        "events", x.events)("extent", x.extent);
}

void fields(auto& pass, Is<Condition> auto& x) {
    pass("kind", x.kind)("who", x.who)("other", x.other)("place", x.place)("distance", x.distance)("state", x.state)(
        "inside", x.inside)("span", x.span)("is_daily", x.is_daily);
}

void fields(auto& pass, Is<CameraEvent> auto& x) {
    pass("name", x.name)("when", x.when)("priority", x.priority)("watch", x.watch);
}

void fields(auto& pass, Is<World> auto& x) {
    pass("ground", x.ground)("objects", x.objects)("lines", x.lines)("camera_events", x.camera_events)("population",
                                                                                                       x.population);
}

void fields(auto& pass, Is<DriveSpec> auto& x) {
    pass("type", x.type)("forms", x.forms)("wheel_count", x.wheel_count)("wheel_radius", x.wheel_radius)(
        "track", x.track)("wheelbase", x.wheelbase)("max_speed", x.max_speed)("max_turn_rate", x.max_turn_rate)(
        "max_accel", x.max_accel)("max_steer", x.max_steer)("max_steer_rate", x.max_steer_rate)("noise", x.noise)(
        "steer_noise", x.steer_noise)("steer_offset", x.steer_offset)("track_factor", x.track_factor);
}

void fields(auto& pass, Is<ImageFormat> auto& x) {
    pass("width", x.width)("height", x.height)("channels", x.channels)("is_float", x.is_float);
}

void fields(auto& pass, Is<SensorSpec> auto& x) {
    pass("name", x.name)("kind", x.kind)("link", x.link)("pose", x.pose)("rate", x.rate)("phase", x.phase)(
        "value_count", x.value_count)("value_names", x.value_names)("min_range", x.min_range)("max_range", x.max_range)(
        "field_of_view", x.field_of_view)("first_beam", x.first_beam)("beam_step", x.beam_step)("sigma", x.sigma)(
        "properties", x.properties)("image", x.image);
}

void fields(auto& pass, Is<ActuatorSpec> auto& x) {
    pass("name", x.name)("kind", x.kind)("value_count", x.value_count)("least", x.least)("most", x.most)("max_rate",
                                                                                                         x.max_rate);
}

void fields(auto& pass, Is<Link> auto& x) {
    pass("name", x.name)("rest", x.rest)("shapes", x.shapes)("looks", x.looks);
}

void fields(auto& pass, Is<RobotModel> auto& x) {
    pass("name", x.name)("drive", x.drive)("links", x.links)("sensors", x.sensors)("actuators", x.actuators)(
        "extent", x.extent)("swing_radius", x.swing_radius)("mass", x.mass);
}

void fields(auto& pass, Is<Location> auto& x) {
    pass("source", x.source)("line", x.line)("is_file", x.is_file);
}

void fields(auto& pass, Is<Value> auto& x) {
    pass("kind", x.kind)("location", x.location)("key", x.key)("text", x.text)("children", x.children);
}

void fields(auto& pass, Is<ControllerChoice> auto& x) {
    pass("file", x.file)("params", x.params)("inherited_params", x.inherited_params)("seed", x.seed);
}

void fields(auto& pass, Is<Target> auto& x) {
    pass("centre", x.centre)("radius", x.radius)("height", x.height);
}

void fields(auto& pass, Is<TaskDescription> auto& x) {
    pass("instructions", x.instructions)("time_limit", x.time_limit)("targets", x.targets);
}

void fields(auto& pass, Is<RunDescription> auto& x) {
    pass("scenario", x.scenario)("seed", x.seed)("control_period", x.control_period)(
        "simrob_version", x.simrob_version)("arguments", x.arguments)("world", x.world)("robots", x.robots)(
        "controllers", x.controllers)("is_real", x.is_real)("tasks", x.tasks);
}

void fields(auto& pass, Is<RunSummary> auto& x) {
    pass("outcome", x.outcome)("good", x.good)("detail", x.detail)("text", x.text)("json", x.json);
}

void fields(auto& pass, Is<Actuation> auto& x) {
    pass("actuator", x.actuator)("values", x.values);
}

void fields(auto& pass, Is<Drawing> auto& x) {
    pass("name", x.name)("joined", x.joined)("points", x.points)("content", x.content)("frame", x.frame);
}

void fields(auto& pass, Is<ReportedGrid> auto& x) {
    pass("columns", x.columns)("rows", x.rows)("cell_size", x.cell_size)("origin", x.origin)("frame", x.frame);
}

void fields(auto& pass, Is<ReportedValue> auto& x) {
    pass("name", x.name)("value", x.value)("unit", x.unit);
}

void fields(auto& pass, Is<Report> auto& x) {
    pass("values", x.values)("drawings", x.drawings);
}

}  // namespace simrob::host::stored
