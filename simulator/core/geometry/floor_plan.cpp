#include "core/geometry/floor_plan.hpp"

#include <fmt/format.h>

#include "core/geometry/shape_queries.hpp"
#include "core/model/errors.hpp"
#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

class FloorPlanner {
public:
    using Cell = OccupancyMap::Cell;

    FloorPlanner(const Eigen::AlignedBox2d& extent, const PlanSettings& settings) : settings_(settings) {
        const Vec2 first = (extent.min() / settings.resolution).array().floor();
        const Vec2 size = (extent.max() / settings.resolution - first).array().ceil();
        if (size.prod() > 1e8) {
            throw InputError(
                Location::in_option("--resolution"),
                fmt::format("a map of {:.0f} x {:.0f} m would have over 100 million cells; use larger cells",
                            extent.sizes().x(), extent.sizes().y()));
        }
        map = {static_cast<int>(size.x()),
               static_cast<int>(size.y()),
               Vec2::Constant(settings.resolution),
               {{first.x() * settings.resolution, first.y() * settings.resolution, 0}}};
        map.cells.resize(static_cast<std::size_t>(size.prod()), Cell::free);
        lids_.resize(map.cells.size());
        has_floor_.resize(map.cells.size());
    }

    void add_mesh(const Geom& geom) {
        const bool is_mirrored = geom.mesh_scale.prod() < 0;
        for (const MeshPart& part : geom.mesh->parts) {
            for (const auto& indices : part.triangles) {
                Triangle triangle;
                for (std::size_t i = 0; i < 3; ++i) {
                    const auto& [x, y, z] = part.vertices[indices[is_mirrored ? 2 - i : i]].position;
                    triangle.corners[i] = geom.pose.to_parent(Vec3(x, y, z).cwiseProduct(geom.mesh_scale));
                }
                add_triangle(triangle);
            }
        }
    }

    void add_shape(const PlacedShape& solid) {
        // Grown sideways, so that it covers the centre of each cell that it reaches into.
        PlacedShape grown = solid;
        const Vec3 level = (1 - solid.pose.rotation.row(2).array().square()).max(0).sqrt();
        const bool is_box = solid.shape.kind == Shape::Kind::box;
        grown.shape.half_size += 0.499 * settings_.resolution * (is_box ? level : Vec3(1, 1, level.z()));
        const Bounds bounds = grown.bounds();
        for (int row = row_at(bounds.min().y()); row <= row_at(bounds.max().y()); ++row) {
            for (int column = column_at(bounds.min().x()); column <= column_at(bounds.max().x()); ++column) {
                Vec3 eye = map.origin.position + settings_.resolution * Vec3(column + 0.5, row + 0.5, 0);
                eye.z() = settings_.high;
                const double depth = ray_distance(grown, eye, -Vec3::UnitZ());
                if (depth <= settings_.high - settings_.low) map.cells[index(column, row)] = Cell::occupied;
                if (depth < infinity) has_floor_[index(column, row)] = true;
            }
        }
    }

    /// A mesh has no inside. What is sealed off from the open air and has a lid on is taken for one.
    void finish(std::span<const Vec2> starts, bool has_ground) {
        std::vector<bool> is_open(map.cells.size());
        std::vector<std::pair<int, int>> front{{0, 0}};
        for (const Vec2& start : starts) {
            front.emplace_back(column_at(start.x()), row_at(start.y()));
        }
        while (!front.empty()) {
            const auto [column, row] = front.back();
            front.pop_back();
            if (column < 0 || row < 0 || column >= map.width || row >= map.height) continue;
            if (is_open[index(column, row)] || map.at(column, row) == Cell::occupied) continue;
            is_open[index(column, row)] = true;
            front.insert(front.end(), {{column, row - 1}, {column, row + 1}, {column - 1, row}, {column + 1, row}});
        }
        for (std::size_t i = 0; i < map.cells.size(); ++i) {
            if (!is_open[i] && lids_[i] > 0) map.cells[i] = Cell::occupied;
            if (map.cells[i] == Cell::free && !has_ground && !has_floor_[i]) map.cells[i] = Cell::unknown;
        }
    }

    OccupancyMap map;

private:
    std::size_t index(int column, int row) const { return static_cast<std::size_t>(row) * map.width + column; }
    int cell_at(double offset, int count) const {
        return static_cast<int>(std::clamp(offset / settings_.resolution, 0.0, count - 1.0));
    }
    int column_at(double x) const { return cell_at(x - map.origin.position.x(), map.width); }
    int row_at(double y) const { return cell_at(y - map.origin.position.y(), map.height); }

    /// Visits each cell in which a convex polygon comes within `reach` cells of the centre, along x and y.
    template <typename Visit>
    void cover(const Polygon& polygon, double reach, Visit visit) const {
        const double cell = settings_.resolution;
        const auto [lowest, highest] = std::minmax_element(polygon.begin(), polygon.end(),
                                                           [](const Vec3& a, const Vec3& b) { return a.y() < b.y(); });
        if (lowest == polygon.end()) return;
        for (int row = row_at(lowest->y()); row <= row_at(highest->y()); ++row) {
            // Off the very centre, which a seam between two triangles often crosses.
            const double y = map.origin.position.y() + (row + 0.500013) * cell;
            const Polygon strip =
                clip(clip(polygon, {Vec3::UnitY(), y + reach * cell}), {-Vec3::UnitY(), reach * cell - y});
            if (strip.empty()) continue;
            const auto [left, right] = std::minmax_element(strip.begin(), strip.end(),
                                                           [](const Vec3& a, const Vec3& b) { return a.x() < b.x(); });
            const int last = column_at(right->x() + (reach - 0.500031) * cell);
            for (int column = column_at(left->x() + (0.499969 - reach) * cell); column <= last; ++column) {
                visit(index(column, row));
            }
        }
    }

    void add_triangle(const Triangle& triangle) {
        constexpr double sliver = 1e-7;
        const Vec3 normal = triangle.area_normal().normalized();
        const Polygon whole(triangle.corners.begin(), triangle.corners.end());
        // Drawn in a little, so that a face on the line between two cells marks only the inner one.
        Polygon inset = whole;
        const Vec3 middle = (whole[0] + whole[1] + whole[2]) / 3;
        for (Vec3& corner : inset) {
            corner.head<2>() +=
                1e-3 * settings_.resolution * ((middle - corner).head<2>().normalized() - normal.head<2>());
        }
        const HalfSpace below_top{Vec3::UnitZ(), settings_.high + sliver};
        const HalfSpace above_bottom{-Vec3::UnitZ(), sliver - settings_.low};
        cover(clip(clip(inset, below_top), above_bottom), 0.5, [&](std::size_t i) { map.cells[i] = Cell::occupied; });
        if (std::abs(normal.z()) < sliver) return;
        cover(clip(whole, below_top.opposite()), sliver, [&](std::size_t i) { lids_[i] += normal.z() > 0 ? 1 : -1; });
        cover(clip(whole, above_bottom.opposite()), sliver, [&](std::size_t i) { has_floor_[i] = true; });
    }

    PlanSettings settings_;
    std::vector<int> lids_;  ///< over each cell, the faces that look up less those that look down
    std::vector<bool> has_floor_;
};

}  // namespace

PlanSettings PlanSettings::parse(const std::string& height, const std::string& resolution) {
    const auto length = [](const std::string& text, const std::string& option, const NumberRule& rule) {
        return rule.read(Value::scalar(text, Location::in_option(option)));
    };
    const std::size_t dots = height.find("..");
    const double low = length(height.substr(0, dots), "--height " + height, rule::length);
    const double high = dots == std::string::npos
                            ? low
                            : length(height.substr(dots + 2), "--height " + height, rule::length.at_least(low));
    return {low, high, length(resolution, "--resolution " + resolution, rule::length.between(1e-4, 100))};
}

OccupancyMap draw_floor_plan(const World& world, std::span<const Vec2> starts, const PlanSettings& settings) {
    Eigen::AlignedBox2d extent;
    for (const Vec2& start : starts) {
        extent.extend(start);
    }
    for (const Object& object : world.objects) {
        const Bounds bounds = object.geom.bounds();
        if (!object.moves()) extent.extend(bounds.min().head<2>()).extend(bounds.max().head<2>());
    }
    if (extent.isEmpty()) throw InputError({}, "there is nothing to map; add an object that does not move");
    const double margin = 10 * settings.resolution;
    FloorPlanner planner({extent.min().array() - margin, extent.max().array() + margin}, settings);
    for (const Object& object : world.objects) {
        if (object.moves()) continue;
        if (object.geom.mesh) {
            planner.add_mesh(object.geom);
        } else {
            planner.add_shape({object.geom.shape, object.geom.pose});
        }
    }
    planner.finish(starts, world.ground.has_value());
    return std::move(planner.map);
}

}  // namespace simrob::host
