#include <simrob/navigation/box.hpp>
#include <simrob/navigation/occupancy.hpp>
#include <stdexcept>
#include <string>

namespace simrob::navigation {
namespace {

/// In the frame of the map's origin.
Box extent_of_free_cells(const OccupancyGrid& map) {
    Box extent;
    for (int row = 0; row < map.rows; ++row) {
        for (int column = 0; column < map.columns; ++column) {
            if (map[{column, row}] == Occupancy::free) extent.include(map.cell_size * Vec{column + 0.5, row + 0.5});
        }
    }
    return extent;
}

/// Of a square of cells.
Occupancy worst_in(const OccupancyGrid& map, Cell corner, int side) {
    Occupancy worst = Occupancy::free;
    for (int row = corner.row; row < corner.row + side; ++row) {
        for (int column = corner.column; column < corner.column + side; ++column) {
            const Occupancy here = map.contains({column, row}) ? map[{column, row}] : Occupancy::free;
            if (here != Occupancy::free && worst != Occupancy::occupied) worst = here;
        }
    }
    return worst;
}

}  // namespace

OccupancyGrid unpack_map(const std::vector<double>& numbers) {
    OccupancyGrid map;
    static_cast<Lattice&>(map) = {Pose({numbers.at(3), numbers.at(4)}, numbers.at(5)), numbers.at(2),
                                  static_cast<int>(numbers.at(0)), static_cast<int>(numbers.at(1))};
    for (std::size_t run = 6; run + 1 < numbers.size(); run += 2) {
        map.values.insert(map.values.end(), static_cast<std::size_t>(numbers[run + 1]),
                          static_cast<Occupancy>(static_cast<int>(numbers[run])));
    }
    return map;
}

OccupancyGrid cut_out(const OccupancyGrid& map, const std::vector<Vec>& places, double margin, double cell_size) {
    Box extent = extent_of_free_cells(map);
    for (const Vec place : places) {
        extent.include(map.origin.to_inner(place));
    }
    const Vec size = extent.most - extent.least + 2 * Vec{margin, margin};
    constexpr double most_cells = 2e6;
    const double wanted = std::max(cell_size, std::sqrt(size.x * size.y / most_cells));
    if (wanted > 4 * cell_size) {
        throw std::invalid_argument(
            "an area of " + std::to_string(std::lround(size.x)) + " x " + std::to_string(std::lround(size.y)) +
            " m is too large for this robot to plan in; check the goal, and the map's resolution");
    }
    // Whole cells are split or merged, so that no wall moves.
    const double old_size = map.values.empty() ? wanted : map.cell_size;
    const int merged = std::max(static_cast<int>(wanted / old_size + 0.2), 1);
    const double new_size = merged * old_size / std::max(std::round(old_size / wanted), 1.0);
    const Vec corner = new_size * Vec{std::floor((extent.least.x - margin) / new_size),
                                      std::floor((extent.least.y - margin) / new_size)};
    OccupancyGrid cut({map.origin.to_outer(Pose(corner, 0)), new_size, static_cast<int>(size.x / new_size) + 2,
                       static_cast<int>(size.y / new_size) + 2},
                      Occupancy::free);
    const Vec to_first = map.origin.turn_out((1 - merged) * old_size / 2 * Vec{1, 1});
    for (int row = 0; row < cut.rows && !map.values.empty(); ++row) {
        for (int column = 0; column < cut.columns; ++column) {
            cut[{column, row}] = worst_in(map, map.cell_at(cut.centre_of({column, row}) + to_first), merged);
        }
    }
    return cut;
}

}  // namespace simrob::navigation
