#include "io/scenario/map_reader.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

Vec2 read_cell_size(Fields& fields, const Value& name, const OccupancyMap& map, AssetCache& assets) {
    const NumberRule length = rule::length.between(1e-4, 1e5);
    const Value* resolution = fields.optional("resolution");
    if (const Value* size = fields.optional("size")) {
        if (resolution != nullptr) size->fail("`size` sets the resolution; remove either it or `resolution`");
        return Vec2(read_numbers(*size, 2, length, "[along x, along y]").data())
            .cwiseQuotient(Vec2(map.width, map.height));
    }
    if (resolution != nullptr) return Vec2::Constant(length.between(1e-4, 100).read(*resolution));
    if (!map.cell_size.isZero()) return map.cell_size;

    constexpr double usual = 0.05;
    assets.warn(
        name.location.annotate(fmt::format("'{}' gives no scale, so a pixel is taken as 5 cm and the map as {:g} x "
                                           "{:g} m; give its object a `resolution` or a `size` to change that",
                                           name.text, usual * map.width, usual * map.height)));
    return Vec2::Constant(usual);
}

}  // namespace

bool read_map_object(Fields& fields, AssetCache& assets, Object& object) {
    const Value* name = fields.optional("map");
    if (name == nullptr) return false;
    const auto [map, mesh] = assets.walls(*name, fields.choice("unknown", {"wall", "free"}) == "wall");
    const Vec2 cell = read_cell_size(fields, *name, *map, assets);
    const double height = fields.number("height", rule::length.between(1e-3, 1e3), 2);
    object.geom = {.pose = map->origin, .mesh = mesh, .mesh_scale = {cell.x(), cell.y(), height}};
    object.map = map;
    return true;
}

}  // namespace simrob::host
