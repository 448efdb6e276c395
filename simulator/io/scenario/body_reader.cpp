#include "io/scenario/body_reader.hpp"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <algorithm>

#include "io/scenario/geom_reader.hpp"
#include "io/scenario/picture_reader.hpp"

namespace simrob::host {
namespace {

/// Stretched to fill a box. A part that was given another shape has no use for it.
Geom read_collision_mesh(const Value* collision, const Shape& box, AssetCache& assets) {
    if (collision == nullptr || box.kind != Shape::Kind::box) return {};
    Fields fields(*collision);
    fields.required("mesh");
    Geom geom = read_mesh_geom(fields, assets).value_or(Geom());
    fields.finish();
    geom.mesh_scale.array() *= box.half_size.array() / geom.envelope().shape.half_size.array();
    return geom;
}

void read_parts(const Value& body, AssetCache& assets, BodyDescription& piece) {
    if (body.is_null()) return;
    std::vector<Geom> meshes;
    std::vector<Geom> pictures;
    for (const Value& item : body.is_list() ? body.children : std::vector{body}) {
        Fields fields(item);
        fields.optional("name");
        const std::optional<Shape> shape = read_shape(fields);
        const Pose pose = fields.pose();
        const double mass = fields.number("mass", rule::mass, 0);
        const std::optional<Colour> colour = read_colour(fields);
        if (std::optional<Geom> mesh = read_mesh_geom(fields, assets)) {
            mesh->colour = colour;
            meshes.push_back(*mesh);
        }
        const Value* collision = fields.optional("collision");
        std::ranges::move(read_pictures(fields, {shape.value_or(Shape()), pose}, colour, assets),
                          std::back_inserter(pictures));
        fields.finish();
        if (!shape) item.fail("each part needs a box, cylinder or sphere; a `mesh` only sets the appearance");
        piece.body.push_back({{*shape, pose}, mass, read_collision_mesh(collision, *shape, assets)});
        piece.body_looks.push_back({.pose = pose, .shape = *shape, .colour = colour});
    }
    if (!meshes.empty()) piece.body_looks = meshes;
    std::ranges::move(pictures, std::back_inserter(piece.body_looks));
}

Mat3 read_inertia(const Value& value) {
    const std::vector<double> n = read_numbers(value, 6, rule::number.between(-1e9, 1e9), "[xx, yy, zz, xy, xz, yz]");
    Mat3 inertia{{n[0], n[3], n[4]}, {n[3], n[1], n[5]}, {n[4], n[5], n[2]}};
    if (inertia.llt().info() != Eigen::Success)
        value.fail("this inertia is physically impossible; check it, or remove the key");
    return inertia;
}

/// As written. `parent` counts from 1, with 0 for the robot's body.
struct ListedLimb {
    LimbDescription limb;
    std::size_t parent = 0;
};

ListedLimb read_limb(const Value& item, const std::vector<std::string>& names, AssetCache& assets) {
    Fields fields(item);
    ListedLimb listed;
    LimbDescription& limb = listed.limb;
    limb.name = fields.required("name").as_text();
    limb.location = item.location;
    if (const Value* parent = fields.optional("parent")) listed.parent = find_name(names, *parent, "link");
    limb.mount = fields.pose();
    limb.joint = fields.required("joint");
    read_body(fields, assets, limb);
    if (const Value* foot = fields.optional("foot")) limb.is_foot = foot->as_flag();
    if (const Value* friction = fields.optional("friction"))
        limb.friction = rule::number.between(0, 10).read(*friction);
    fields.finish();
    if (limb.body.empty() && !(limb.mass && limb.inertia)) {
        item.fail(fmt::format("the link '{}' has no mass; give it a `body`, or a `mass` and an `inertia`", limb.name));
    }
    return listed;
}

std::vector<LimbDescription> parents_first(std::vector<ListedLimb> listed) {
    std::vector<LimbDescription> limbs;
    std::vector<std::optional<std::size_t>> places(listed.size());
    for (std::size_t wanted = 0; wanted < listed.size(); ++wanted) {
        std::vector<std::size_t> chain;  // up to the body, or to a link that has its place
        for (std::size_t link = wanted + 1; link > 0 && !places[link - 1]; link = listed[link - 1].parent) {
            if (const LimbDescription& limb = listed[link - 1].limb; std::ranges::count(chain, link - 1) > 0) {
                throw InputError(limb.location, fmt::format("the link '{}' is its own ancestor, so the links form a "
                                                            "loop; change a `parent`, so that the chain ends at `body`",
                                                            limb.name));
            }
            chain.push_back(link - 1);
        }
        for (; !chain.empty(); chain.pop_back()) {
            auto& [limb, parent] = listed[chain.back()];
            if (parent > 0) limb.parent = places[parent - 1];
            places[chain.back()] = limbs.size();
            limbs.push_back(std::move(limb));
        }
    }
    return limbs;
}

}  // namespace

void read_body(Fields& fields, AssetCache& assets, BodyDescription& piece) {
    read_parts(fields.section("body"), assets, piece);
    if (const Value* mass = fields.optional("mass")) piece.mass = rule::mass.read(*mass);
    if (const Value* centre = fields.optional("centre_of_mass")) piece.centre_of_mass = read_point(*centre);
    if (const Value* inertia = fields.optional("inertia")) piece.inertia = read_inertia(*inertia);
}

std::vector<LimbDescription> read_limbs(const Value& links, AssetCache& assets) {
    constexpr std::size_t most_limbs = 100;  // the solver's time grows with the cube of their number
    const std::vector<Value>& items = links.as_list();
    if (items.size() > most_limbs)
        links.fail(fmt::format("one robot can have at most {} of these; use fewer", most_limbs));
    std::vector<std::string> names{"body"};
    for (const Value& item : items) {
        const std::string name = Fields(item).required("name").as_text();
        if (std::ranges::count(names, name) > 0) {
            item.fail(fmt::format("there is already a link named '{}'; give this one another `name`", name));
        }
        names.push_back(name);
    }
    std::vector<ListedLimb> listed(items.size());
    std::ranges::transform(items, listed.begin(), [&](const Value& item) { return read_limb(item, names, assets); });
    return parents_first(std::move(listed));
}

}  // namespace simrob::host
