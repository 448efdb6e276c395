#include <simrob/navigation/distance_field.hpp>

namespace simrob::navigation {
namespace {

/// Turns the distances along columns into true ones, for one row: each is the lowest of the parabolas that stand on
/// the row's cells (Felzenszwalb and Huttenlocher, "Distance transforms of sampled functions", 2012).
void spread_along_row(float* row, int count) {
    struct Parabola {
        double place;
        double height;
        double lowest_from;
    };
    std::vector<Parabola> envelope;
    for (int i = 0; i < count; ++i) {
        Parabola next{1.0 * i, 1.0 * row[i] * row[i], -HUGE_VAL};
        while (!envelope.empty()) {
            const Parabola& last = envelope.back();
            next.lowest_from = ((next.height - last.height) / (next.place - last.place) + next.place + last.place) / 2;
            if (next.lowest_from > last.lowest_from) break;
            envelope.pop_back();
        }
        envelope.push_back(next);
    }
    for (int i = count - 1; i >= 0; --i) {
        while (envelope.back().lowest_from > i) {
            envelope.pop_back();
        }
        const Parabola& lowest = envelope.back();
        row[i] = static_cast<float>(std::sqrt(lowest.height + (i - lowest.place) * (i - lowest.place)));
    }
}

/// In cells, to the centre of the nearest one that is free, or that is not.
std::vector<float> distances_to(const OccupancyGrid& map, bool is_free) {
    const std::size_t width = map.columns;
    std::vector<float> cells(map.values.size(), static_cast<float>(map.columns + map.rows));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if ((map.values[i] == Occupancy::free) == is_free) cells[i] = 0;
        if (i >= width) cells[i] = std::min(cells[i], cells[i - width] + 1);
    }
    for (std::size_t i = cells.size() - width; i-- > 0;) {
        cells[i] = std::min(cells[i], cells[i + width] + 1);
    }
    for (std::size_t first = 0; first < cells.size(); first += width) {
        spread_along_row(&cells[first], map.columns);
    }
    return cells;
}

}  // namespace

DistanceField distances_to_walls(const OccupancyGrid& map) {
    const std::vector<float> to_wall = distances_to(map, false);
    const std::vector<float> to_air = distances_to(map, true);
    DistanceField field(map, 0);
    for (std::size_t i = 0; i < field.values.size(); ++i) {
        field.values[i] = static_cast<float>(map.cell_size * (to_wall[i] > 0 ? to_wall[i] - 0.5 : 0.5 - to_air[i]));
    }
    return field;
}

double interpolate(const DistanceField& field, Vec point) {
    const Vec place = field.coordinates(point) - Vec{0.5, 0.5};
    if (!(place.x >= 0 && place.y >= 0 && place.x < field.columns - 1 && place.y < field.rows - 1)) return 0;
    const Cell cell{static_cast<int>(place.x), static_cast<int>(place.y)};
    const auto along_row = [&](int row) {
        const double left = field[{cell.column, row}];
        return left + (place.x - cell.column) * (field[{cell.column + 1, row}] - left);
    };
    const double lower = along_row(cell.row);
    return lower + (place.y - cell.row) * (along_row(cell.row + 1) - lower);
}

double cast_ray(const DistanceField& field, Vec origin, Vec direction, double range) {
    const Vec start = field.coordinates(origin);
    const Vec step = 1 / field.cell_size * field.origin.turn_in(direction);
    // Nothing is nearer than the nearest wall, so the ray can leap that far.
    for (double length = 0; length < range;) {
        const Vec place = start + length * step;
        if (place.x < 0 || place.y < 0 || place.x >= field.columns || place.y >= field.rows) break;
        const double leap = field[{static_cast<int>(place.x), static_cast<int>(place.y)}];
        if (leap < 0) return std::max(length + leap, 0.0);
        length += std::max(leap, 0.9 * field.cell_size);
    }
    return range;
}

}  // namespace simrob::navigation
