#include "formats/robot_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <Eigen/Cholesky>
#include "formats/figure_reader.hpp"
#include "formats/merge.hpp"

namespace simrob {
namespace {

void read_body(const Value& body, Library& library, RobotDescription& robot) {
    if (body.is_null()) return;
    std::vector<Figure> meshes;
    for (const Value& item : body.is_list() ? body.children : std::vector{body}) {
        Fields fields(item);
        fields.optional("name");
        const std::optional<Shape> shape = read_shape(fields);
        const Pose pose = fields.pose();
        const double mass = fields.number("mass", rule::mass, 0);
        const std::optional<Colour> colour = read_colour(fields);
        if (std::optional<Figure> mesh = read_mesh_figure(fields, library)) {
            mesh->colour = colour;
            meshes.push_back(*mesh);
        }
        fields.finish();
        if (!shape) item.fail("each part needs a box, cylinder or sphere; a `mesh` only gives the looks");
        robot.body.push_back({{*shape, pose}, mass});
        robot.body_looks.push_back({.pose = pose, .shape = *shape, .colour = colour});
    }
    if (!meshes.empty()) robot.body_looks = meshes;
}

Look read_look(const Value& item, Library& library) {
    Fields fields(item);
    fields.optional("name");
    const std::optional<Shape> shape = read_shape(fields);
    const std::optional<Figure> mesh = read_mesh_figure(fields, library);
    const Value* link = fields.optional("link");
    Look look{mesh.value_or(Figure{{}, shape.value_or(Shape{})}), link != nullptr ? *link : Value::scalar("body", {})};
    look.figure.pose = fields.pose();
    look.figure.colour = read_colour(fields);
    fields.finish();
    if (shape.has_value() == mesh.has_value()) item.fail("each needs exactly one of mesh, box, cylinder and sphere");
    return look;
}

Frame read_frame(const Value& item) {
    Fields fields(item);
    Frame frame{fields.required("name").as_text(), fields.pose()};
    fields.finish();
    return frame;
}

Mat3 read_inertia(const Value& value) {
    const std::vector<double> n = read_numbers(value, 6, rule::number.between(-1e9, 1e9), "[xx, yy, zz, xy, xz, yz]");
    Mat3 inertia{{n[0], n[3], n[4]}, {n[3], n[1], n[5]}, {n[4], n[5], n[2]}};
    if (inertia.llt().info() != Eigen::Success) value.fail("no body has this inertia; check it, or remove the key");
    return inertia;
}

/// The sensor's own keys, laid over those of its preset.
Value unfold_preset(const Value& sensor, Library& library) {
    const Value* name = sensor.find("preset");
    if (name == nullptr) return sensor;
    Value unfolded = library.read_document(*name, FileKind::preset);
    const Value* type = sensor.find("type");
    const Value* preset_type = unfolded.find("type");
    if (type != nullptr && preset_type != nullptr && lower_case(type->text) != lower_case(preset_type->text)) {
        type->fail(fmt::format("the preset '{}' is of the type {}; remove `type`", name->text, preset_type->text));
    }
    for (const Value& entry : sensor.children) {
        unfolded.put(entry);
    }
    unfolded.location = sensor.location;
    unfolded.key = sensor.key;
    return unfolded;
}

}  // namespace

Value resolve_model(const Value& model, Library& library) {
    Value tree = model.is_map() ? library.resolve_extends(model, FileKind::robot)
                                : library.read_document(model, FileKind::robot);
    if (tree.find("robots") != nullptr) model.fail("this is a scenario, not a robot; name a file with a `drive`");
    Fields fields(tree);
    for (const char* key : model_keys) {
        fields.section(key);
    }
    for (const char* key : {"name", "let", "urdf", "extends", "version"}) {
        fields.section(key);
    }
    fields.finish();
    return tree;
}

RobotDescription read_robot(Fields& fields, Library& library) {
    RobotDescription robot;
    robot.drive = fields.required("drive");
    if (robot.drive.find("wheel_mesh") != nullptr) {
        robot.wheel_mesh = library.mesh(robot.drive.take("wheel_mesh"), std::nullopt);
    }
    read_body(fields.section("body"), library, robot);
    for (const Value& item : fields.section("looks").as_list()) {
        robot.looks.push_back(read_look(item, library));
    }
    if (const Value* mass = fields.optional("mass")) robot.mass = rule::mass.read(*mass);
    if (const Value* centre = fields.optional("centre_of_mass")) robot.centre_of_mass = read_point(*centre);
    if (const Value* inertia = fields.optional("inertia")) robot.inertia = read_inertia(*inertia);

    for (const Value& item : fields.section("frames").as_list()) {
        robot.frames.push_back(read_frame(item));
    }
    robot.servos = fields.section("servos").as_list();
    for (const Value& sensor : fields.section("sensors").as_list()) {
        robot.sensors.push_back(unfold_preset(sensor, library));
    }
    return robot;
}

}  // namespace simrob
