#include "tools/coverage/coverage.hpp"

#include <algorithm>

#include "tools/coverage/blind_bearings.hpp"
#include "tools/coverage/cell_search.hpp"

namespace simrob::host::coverage {
namespace {

CellSet cells_seen_by(SensorBench& bench, const Ranger& ranger, const Coverage& coverage) {
    const FloorGrid& grid = coverage.grid;
    const auto sees_centre = [&](std::size_t cell) { return bench.sees_target_at(ranger, grid.centre(cell)); };
    if (ranger.half_cone > 0) return patches_where(grid, coverage.zone_cells, sees_centre);
    if (coverage.settings.target.width >= 2 * grid.side) return cells_where(coverage.zone_cells, sees_centre);

    // At the cells' centres, a ray that runs along the grid would hit a thin target in every cell or in none.
    return cells_where(coverage.zone_cells, [&](std::size_t cell) {
        const Vec2 place = grid.scattered_point(cell);
        return coverage.zone.contains(place) ? bench.sees_target_at(ranger, place) : sees_centre(cell);
    });
}

/// As in the acoustic model, a pulse is heard until it has covered twice its sender's greatest range.
bool may_fire_into(const SensorSpec& sender, const SensorSpec& listener) {
    if (sender.kind != "sonar" || listener.kind != "sonar") return false;
    if (sender.rate != listener.rate) return true;  // they keep no turns
    const double period = 1 / sender.rate;
    const double head_start = std::fmod(listener.phase - sender.phase + period, period);
    return head_start * speed_of_sound <= 2 * sender.max_range;
}

/// Works out all that follows from the sensors' cells.
void combine_sensors(Coverage& coverage) {
    std::vector<SensorCoverage>& sensors = coverage.sensors;
    for (const SensorCoverage& sensor : sensors) {
        coverage.overlap_cells |= coverage.seen_cells & sensor.cells;
        coverage.seen_cells |= sensor.cells;
    }
    for (std::size_t first = 0; first < sensors.size(); ++first) {
        SensorCoverage& one = sensors[first];
        one.sole_area = coverage.grid.area_of(one.cells - coverage.overlap_cells);
        for (std::size_t second = first + 1; second < sensors.size(); ++second) {
            const SensorCoverage& other = sensors[second];
            if (!one.cells.intersects(other.cells)) continue;
            const CellSet shared = one.cells & other.cells;
            const bool cross_talks = may_fire_into(one.spec, other.spec) || may_fire_into(other.spec, one.spec);
            coverage.overlaps.push_back({first, second, coverage.grid.area_of(shared), cross_talks});
            if (cross_talks) coverage.cross_talk_cells |= shared;
        }
    }
}

}  // namespace

std::vector<Overlap> Coverage::cross_talk() const {
    std::vector<Overlap> pairs;
    std::ranges::copy_if(overlaps, std::back_inserter(pairs), &Overlap::cross_talks);
    return pairs;
}

Coverage measure(const RobotDescription& robot, const Settings& settings) {
    SensorBench bench(robot, settings.target, settings.has_floor);
    settings.check(bench.footprint());
    const FloorGrid grid = FloorGrid::around(bench.footprint(), settings.within, settings.cell);
    const CellSet none(grid.size());
    Coverage coverage{settings, bench.model(), {bench.footprint(), settings.within}, grid, none, none, none, none};
    coverage.zone_cells =
        cells_where(~none, [&](std::size_t cell) { return coverage.zone.contains(grid.centre(cell)); });
    for (const Ranger& ranger : bench.rangers()) {
        const CellSet cells = cells_seen_by(bench, ranger, coverage);
        coverage.sensors.push_back({ranger.spec, ranger.at_rest.pose, ranger.on_servo, ranger.at_rest.empty_reading,
                                    cells, grid.area_of(cells)});
    }
    combine_sensors(coverage);
    coverage.blind_bearings = find_blind_bearings(bench, settings);
    return coverage;
}

Change compare(const Coverage& first, const Coverage& second) {
    CellSet shared_zone(first.grid.size());
    CellSet seen_by_second(first.grid.size());
    for (std::size_t cell = 0; cell < first.grid.size(); ++cell) {
        const std::optional<std::size_t> twin = second.grid.cell_at(first.grid.centre(cell));
        if (!first.zone_cells[cell] || !twin || !second.zone_cells[*twin]) continue;
        shared_zone[cell] = true;
        seen_by_second[cell] = second.seen_cells[*twin];
    }
    return {shared_zone, seen_by_second - first.seen_cells, (first.seen_cells & shared_zone) - seen_by_second};
}

}  // namespace simrob::host::coverage
