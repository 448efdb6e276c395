#include "io/scenario/geom_reader.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

constexpr NumberRule solid_size = rule::length.at_least(1e-4);

Vec3 read_triple(const Value& value, const NumberRule& rule) {
    return Vec3(read_numbers(value, 3, rule, "[along x, along y, along z]").data());
}

Shape read_cylinder(const Value& value) {
    Fields fields(value);
    const double radius = fields.number("radius", solid_size);
    const double height = fields.number("height", solid_size);
    fields.finish();
    return Shape::cylinder(radius, height);
}

std::optional<UpAxis> read_up_axis(const Value* up) {
    if (up == nullptr) return std::nullopt;
    const std::string axis = lower_case(up->as_text());
    if (axis != "y" && axis != "z") up->fail_expecting("y or z");
    return axis == "y" ? UpAxis::y : UpAxis::z;
}

}  // namespace

std::optional<Shape> read_shape(Fields& fields) {
    std::optional<Shape> shape;
    const auto keep = [&](const Value& source, const Shape& read) {
        if (shape) source.fail("one item cannot be two shapes; make it two items");
        shape = read;
    };
    if (const Value* box = fields.optional("box")) keep(*box, Shape::box(read_triple(*box, solid_size)));
    if (const Value* cylinder = fields.optional("cylinder")) keep(*cylinder, read_cylinder(*cylinder));
    if (const Value* sphere = fields.optional("sphere")) keep(*sphere, Shape::sphere(solid_size.read(*sphere)));
    return shape;
}

std::optional<Geom> read_mesh_geom(Fields& fields, AssetCache& assets) {
    const Value* name = fields.optional("mesh");
    if (name == nullptr) return std::nullopt;
    Geom geom;
    geom.mesh = assets.mesh(*name, read_up_axis(fields.optional("up")));
    std::shared_ptr<const Mesh> in_file = geom.mesh;
    if (const Value* part = fields.optional("part")) {
        in_file = assets.mesh_part(geom.mesh, *part, false);
        geom.mesh = assets.mesh_part(geom.mesh, *part, fields.flag("centred", false));
    }
    const Value* scale = fields.optional("scale");
    if (const Value* size = fields.optional("size")) {
        if (scale != nullptr) size->fail("`size` sets the scale; remove either it or `scale`");
        geom.mesh_scale = read_triple(*size, solid_size).cwiseQuotient(2 * geom.envelope().shape.half_size);
    } else if (scale != nullptr) {
        const NumberRule factor = rule::number.positive();
        geom.mesh_scale = scale->is_list() ? read_triple(*scale, rule::number) : Vec3::Constant(factor.read(*scale));
        if (geom.mesh_scale.cwiseAbs().minCoeff() < factor.least)
            scale->fail("a factor cannot be 0; write 1 for no change");
    }
    check_mesh_reach(*in_file, geom.mesh_scale, name->location);
    return geom;
}

void check_mesh_reach(const Mesh& mesh, const Vec3& scale, const Location& location) {
    constexpr double farthest = 1e4;  // m; single precision then moves a vertex by less than 1 mm
    const Vec3 reach =
        mesh.bounds.min().cwiseAbs().cwiseMax(mesh.bounds.max().cwiseAbs()).cwiseProduct(scale.cwiseAbs());
    if ((reach.array() <= farthest).all()) return;
    throw InputError(
        location,
        fmt::format("this mesh reaches {:.4g} km from its own origin, and beyond the limit of 10 km, its vertices "
                    "would be rounded. Export it with the origin near its middle, or give it a smaller `scale`",
                    reach.maxCoeff() / 1000));
}

Geom read_visual(Fields& fields, AssetCache& assets) {
    fields.optional("name");
    const std::optional<Shape> shape = read_shape(fields);
    const std::optional<Geom> mesh = read_mesh_geom(fields, assets);
    Geom geom = mesh.value_or(Geom{{}, shape.value_or(Shape{})});
    geom.pose = fields.pose();
    geom.colour = read_colour(fields);
    fields.finish();
    if (shape.has_value() == mesh.has_value())
        fields.mapping().fail("each needs exactly one of mesh, box, cylinder and sphere");
    return geom;
}

std::optional<int> read_landmark(Fields& fields) {
    const Value* id = fields.optional("landmark");
    return id != nullptr ? std::optional(rule::number.at_least(0).read_whole(*id)) : std::nullopt;
}

}  // namespace simrob::host
