#include <array>
#include <queue>
#include <simrob/navigation/a_star.hpp>

namespace simrob::navigation {
namespace {

constexpr std::array<Cell, 8> moves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

struct Flood {
    Grid<float> cost;            ///< from the source
    Grid<std::uint8_t> came_by;  ///< one of `moves`
};

/// Spreads from `source`, most promising cell first, until it reaches `target` or has been everywhere.
template <typename CostLeft>
Flood flood(Vec source, Cell target, const DistanceField& clearance, const Toll& toll, CostLeft cost_left) {
    struct Entry {
        float priority;
        float cost;
        Cell cell;
        bool operator<(const Entry& other) const { return priority > other.priority; }
    };
    Flood found{{clearance, HUGE_VALF}, {clearance, 0}};
    const Cell first = clearance.cell_at(source);
    if (!clearance.contains(first)) return found;
    found.cost[first] = 0;
    std::priority_queue<Entry> open;
    // With a guide that is too high, a cell would otherwise be tried again and again when the target is walled in.
    Grid<std::uint8_t> is_settled(clearance, 0);
    open.push({0, 0, first});
    while (!open.empty() && open.top().cell != target) {
        const auto [priority, cost, cell] = open.top();
        open.pop();
        if (cost > found.cost[cell]) continue;
        is_settled[cell] = 1;
        for (std::size_t move = 0; move < moves.size(); ++move) {
            const Cell next{cell.column + moves[move].column, cell.row + moves[move].row};
            if (!clearance.contains(next) || is_settled[next] != 0) continue;
            const bool is_leaving = clearance[next] > clearance[cell];
            const double rate = is_leaving ? std::min(toll.of(clearance[next]), 100.0) : toll.of(clearance[next]);
            const auto total = static_cast<float>(cost + rate * clearance.cell_size * (move < 4 ? 1 : M_SQRT2));
            if (total >= found.cost[next]) continue;
            const auto promise = static_cast<float>(total + cost_left(next));
            if (std::isinf(promise)) continue;
            found.cost[next] = total;
            found.came_by[next] = static_cast<std::uint8_t>(move);
            open.push({promise, total, next});
        }
    }
    return found;
}

/// Replaces stretches by straight lines wherever those cost no more.
Path straightened(const Path& path, const DistanceField& clearance, const Toll& toll) {
    const double stride = 4 * clearance.cell_size;
    std::vector<Vec> corners{path.at(0)};
    for (double from = 0; from < path.length();) {
        double reached = from;
        double winding_cost = 0;
        for (int strides = 0; strides < 30 && reached < path.length(); ++strides) {
            const double to = std::min(reached + stride, path.length());
            winding_cost += toll.along(path, reached, to, clearance);
            const Path line({path.at(from), path.at(to)});
            if (strides > 0 && toll.along(line, 0, line.length(), clearance) > 1.01 * winding_cost) break;
            reached = to;
        }
        corners.push_back(path.at(reached));
        from = reached;
    }
    return Path(corners);
}

}  // namespace

Grid<float> costs_to(Vec goal, const DistanceField& clearance, const Toll& toll) {
    constexpr int factor = 3;
    DistanceField roomiest(
        {clearance.origin, factor * clearance.cell_size, clearance.columns / factor + 1, clearance.rows / factor + 1},
        0);
    for (int row = 0; row < clearance.rows; ++row) {
        for (int column = 0; column < clearance.columns; ++column) {
            float& most = roomiest[{column / factor, row / factor}];
            most = std::max(most, clearance[{column, row}]);
        }
    }
    return flood(goal, {-1, -1}, roomiest, toll, [](Cell) { return 0.0; }).cost;
}

Path find_way(Vec start, Vec goal, const DistanceField& clearance, const Toll& toll, const Grid<float>& guide) {
    const Cell target = clearance.cell_at(goal);
    if (!clearance.contains(target)) return {};
    const auto cost_left = [&](Cell cell) {
        // A little too high, which makes the search much quicker and the way hardly longer.
        const Vec place = clearance.centre_of(cell);
        return 1.15 *
               (guide.values.empty() || clearance[cell] < toll.least ? (goal - place).norm() : guide.at(place, 0));
    };
    const Flood found = flood(start, target, clearance, toll, cost_left);
    if (std::isinf(found.cost[target])) return {};
    std::vector<Vec> points{goal};
    for (Cell cell = target; found.cost[cell] > 0;) {
        const Cell move = moves[found.came_by[cell]];
        cell = {cell.column - move.column, cell.row - move.row};
        if (found.cost[cell] > 0) points.push_back(clearance.centre_of(cell));
    }
    points.push_back(start);
    return Path({points.rbegin(), points.rend()});
}

Path smoothed(const Path& path, const DistanceField& clearance, const Toll& toll) {
    if (path.is_empty()) return path;
    const double cell = clearance.cell_size;
    const Path straight = straightened(path, clearance, toll);
    std::vector<Vec> points = straight.sample(0, straight.length(), 2 * cell);
    // An elastic band: each point is pulled between its neighbours, and pushed to the side with more room.
    for (int round = 0; round < 25; ++round) {
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const double room = interpolate(clearance, points[i]);
            Vec moved = 0.5 * points[i] + 0.25 * (points[i - 1] + points[i + 1]);
            if (room < toll.ample) {
                const Vec aside = cell * (points[i + 1] - points[i - 1]).left().unit();
                const double slope =
                    (interpolate(clearance, moved + aside) - interpolate(clearance, moved - aside)) / (2 * cell);
                moved = moved + 0.25 * slope * std::pow((toll.ample - room) / (toll.ample - toll.least), 2) * aside;
            }
            if (interpolate(clearance, moved) >= std::min(room, toll.tight + cell)) points[i] = moved;
        }
    }
    return Path(points);
}

}  // namespace simrob::navigation
