#include "core/tasks/map_survey.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/floor_plan.hpp"

namespace simrob::host {
namespace {

bool is_glass(const Object& object) {
    return object.part_surfaces.empty() ? object.surface.glass
                                        : std::ranges::any_of(object.part_surfaces, &Surface::glass);
}

/// With the same bounds, so that its plan has the same cells.
World without_glass(World world) {
    for (Object& object : world.objects) {
        if (!is_glass(object)) continue;
        if (!object.geom.mesh) {
            object.geom.pose.position.z() -= 1e6;
            continue;
        }
        auto mesh = std::make_shared<Mesh>(*object.geom.mesh);
        for (std::size_t i = 0; i < object.part_surfaces.size(); ++i) {
            if (object.part_surfaces[i].glass) mesh->parts[i].triangles.clear();
        }
        object.geom.mesh = std::move(mesh);
    }
    return world;
}

std::vector<char> cells_that(const OccupancyMap& map, const auto& test) {
    std::vector<char> mask(map.cells.size());
    std::ranges::transform(map.cells, mask.begin(), test);
    return mask;
}

}  // namespace

MapSurvey::MapSurvey(const World& world, const Settings& settings) : within_(settings.within) {
    using Cell = OccupancyMap::Cell;
    std::vector<Vec2> starts{settings.start.position.head<2>()};
    const auto plan_of = [&](const World& shown, double low, double high) {
        return draw_floor_plan(shown, starts, {low, high, settings.cell()});
    };
    truth_ = plan_of(without_glass(world), settings.height, settings.height);
    is_wall_ = cells_that(truth_, [](Cell cell) { return cell == Cell::occupied; });
    is_near_wall_ = grown(is_wall_, within_);
    is_seen_.resize(is_wall_.size());
    area_.extend(starts.front());
    for (const Object& object : world.objects) {
        const Bounds bounds = object.geom.bounds();
        if (!object.moves()) area_.extend(bounds.min().head<2>()).extend(bounds.max().head<2>());
    }
    area_ = settings.area.value_or(area_);

    const double floor = settings.start.position.z();
    const double top = settings.robot.max().z();
    const Mask is_reachable = find_reachable(
        cells_that(plan_of(world, floor + 0.1 * top, floor + top), [](Cell cell) { return cell != Cell::free; }),
        settings);
    // One place in each square that is as wide as a few robots, since nearer ones see much the same.
    const auto stride = static_cast<std::size_t>(std::max(1.5 * settings.robot.sizes().y() / settings.cell(), 4.0));
    const auto width = static_cast<std::size_t>(truth_.width);
    Mask has_looked((width / stride + 1) * (truth_.height / stride + 1));
    for (std::size_t cell = 0; cell < is_reachable.size(); ++cell) {
        const std::size_t square = cell / width / stride * (width / stride + 1) + cell % width / stride;
        if (is_reachable[cell] != 0 && std::exchange(has_looked[square], 1) == 0)
            look_from(centre_of(cell), settings.range);
    }

    // What can be moved may be mapped or not.
    for (const Object& object : world.objects) {
        const Bounds bounds = host::grown(object.geom.bounds(), within_);
        for (std::size_t cell = 0; cell < is_seen_.size() && object.moves(); ++cell) {
            const Vec2 centre = centre_of(cell);
            if (bounds.contains(Vec3(centre.x(), centre.y(), settings.height))) is_seen_[cell] = 0;
        }
    }
}

Vec2 MapSurvey::centre_of(std::size_t cell) const {
    const auto [row, column] = std::div(static_cast<int>(cell), truth_.width);
    return truth_.origin.position.head<2>() + truth_.cell_size.x() * Vec2(column + 0.5, row + 0.5);
}

std::optional<std::size_t> MapSurvey::cell_at(const Vec2& place) const {
    const Vec2 at = (place - truth_.origin.position.head<2>()) / truth_.cell_size.x();
    if (!(at.x() >= 0 && at.y() >= 0 && at.x() < truth_.width && at.y() < truth_.height)) return std::nullopt;
    return static_cast<std::size_t>(at.y()) * truth_.width + static_cast<std::size_t>(at.x());
}

MapSurvey::Mask MapSurvey::grown(const Mask& mask, double reach) const {
    const double cells = reach / truth_.cell_size.x() + 1e-6;
    const int steps = static_cast<int>(cells);
    Mask result(mask.size());
    for (std::size_t cell = 0; cell < mask.size(); ++cell) {
        if (mask[cell] == 0) continue;
        const auto [row, column] = std::div(static_cast<int>(cell), truth_.width);
        for (int other = std::max(row - steps, 0); other <= std::min(row + steps, truth_.height - 1); ++other) {
            const int aside = static_cast<int>(std::sqrt(cells * cells - (other - row) * (other - row)));
            const auto start = result.begin() + static_cast<std::ptrdiff_t>(other) * truth_.width;
            std::fill(start + std::max(column - aside, 0), start + std::min(column + aside + 1, truth_.width), 1);
        }
    }
    return result;
}

MapSurvey::Mask MapSurvey::find_reachable(const Mask& in_the_way, const Settings& settings) const {
    const Mask is_blocked = grown(in_the_way, settings.robot.sizes().y() / 2);
    Mask is_reachable(is_blocked.size());
    const double step = truth_.cell_size.x();
    std::vector<std::size_t> front{cell_at(settings.start.position.head<2>()).value_or(0)};
    is_reachable[front.back()] = 1;
    while (!front.empty()) {
        const Vec2 here = centre_of(front.back());
        front.pop_back();
        // Two cells at once too, so that it gets away from a start that is close to a wall.
        for (const Vec2& offset :
             {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1), Vec2(2, 0), Vec2(-2, 0), Vec2(0, 2), Vec2(0, -2)}) {
            const Vec2 place = here + step * offset;
            const std::optional<std::size_t> next = cell_at(place);
            if (!next || !area_.contains(place) || is_blocked[*next] != 0 ||
                in_the_way[cell_at(here + step * offset / 2).value_or(*next)] != 0)
                continue;
            if (std::exchange(is_reachable[*next], 1) == 0) front.push_back(*next);
        }
    }
    return is_reachable;
}

/// Each ray goes from cell to cell through their sides, so it never slips between two corners.
void MapSurvey::look_from(const Vec2& eye, double range) {
    constexpr int rays = 240;
    const double size = truth_.cell_size.x();
    for (int ray = 0; ray < rays; ++ray) {
        const double bearing = 2 * pi * (ray + 0.5) / rays;
        const Vec2 direction(std::cos(bearing), std::sin(bearing));
        const Vec2 stride = size * direction.cwiseAbs().cwiseInverse();
        Vec2 to_next_side = stride / 2;
        for (Vec2 place = eye; to_next_side.minCoeff() < range;) {
            const std::optional<std::size_t> cell = cell_at(place);
            if (!cell || area_.squaredExteriorDistance(place) > size * size) break;
            if (truth_.cells[*cell] != OccupancyMap::Cell::unknown) is_seen_[*cell] = 1;
            if (is_wall_[*cell] != 0) break;
            const int axis = to_next_side.x() < to_next_side.y() ? 0 : 1;
            to_next_side[axis] += stride[axis];
            place[axis] += std::copysign(size, direction[axis]);
        }
    }
}

MapScores MapSurvey::score(const ReportedGrid& grid, const Pose& frame) const {
    const auto [x, y, yaw] = grid.origin;
    const Pose corner = frame * Pose{{x, y, 0}, rotation_from(yaw)};
    Mask says_wall(is_wall_.size());
    Mask says_free(is_wall_.size());
    for (std::size_t cell = 0; cell < is_wall_.size(); ++cell) {
        const Vec2 centre = centre_of(cell);
        const Vec3 at = corner.to_local({centre.x(), centre.y(), 0}) / grid.cell_size;
        if (!(at.x() >= 0 && at.y() >= 0 && at.x() < static_cast<double>(grid.columns) &&
              at.y() < static_cast<double>(grid.rows)))
            continue;
        const int percent = grid.percent(static_cast<std::size_t>(at.x()), static_cast<std::size_t>(at.y()));
        says_wall[cell] = static_cast<char>(percent > 50);
        says_free[cell] = static_cast<char>(percent < 50);
    }
    // The thin wall of a finer grid may miss the centres of these cells.
    for (std::size_t i = 0; i < grid.cells.size() && grid.cell_size < truth_.cell_size.x(); ++i) {
        const std::size_t column = i % grid.columns;
        const std::size_t row = i / grid.columns;
        if (grid.percent(column, row) <= 50) continue;
        const Vec3 centre = corner.to_parent(
            grid.cell_size * Vec3(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5, 0));
        if (const std::optional<std::size_t> cell = cell_at(centre.head<2>()))
            std::tie(says_wall[*cell], says_free[*cell]) = std::pair(1, 0);
    }

    const Mask says_near_wall = grown(says_wall, within_);
    const auto share = [&](const auto& counts, const Mask& is_right) {
        double all = 0;
        double right = 0;
        for (std::size_t cell = 0; cell < is_seen_.size(); ++cell) {
            if (is_seen_[cell] == 0 || !counts(cell)) continue;
            ++all;
            right += is_right[cell];
        }
        return all > 0 ? right / all : 0;
    };
    return {share([&](std::size_t cell) { return is_wall_[cell] != 0; }, says_near_wall),
            share([&](std::size_t cell) { return is_near_wall_[cell] == 0; }, says_free),
            share([&](std::size_t cell) { return says_wall[cell] != 0; }, is_near_wall_)};
}

}  // namespace simrob::host
