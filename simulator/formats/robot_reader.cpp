#include "formats/robot_reader.hpp"

#include <algorithm>

#include "formats/figure_reader.hpp"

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

}  // namespace

Value resolve_model(const Value& model, Library& library) {
    Value tree = model.is_map() ? library.resolve_extends(model, FileKind::robot)
                                : library.read_document(model, FileKind::robot);
    if (tree.find("robots") != nullptr) model.fail("this is a scenario, not a robot; name a file with a `drive`");
    Fields fields(tree);
    for (const char* key : {"name", "drive", "body", "sensors", "let"}) {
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
    robot.sensors = fields.section("sensors").as_list();
    return robot;
}

}  // namespace simrob
