#include "core/model/report_shapes.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

enum class Belief { unknown, free, occupied };

Belief belief_in(const ReportedGrid& grid, std::size_t first_column, std::size_t first_row, std::size_t side) {
    Belief belief = Belief::unknown;
    for (std::size_t row = first_row; row < std::min(first_row + side, grid.rows); ++row) {
        for (std::size_t column = first_column; column < std::min(first_column + side, grid.columns); ++column) {
            const int percent = grid.percent(column, row);
            if (percent > 50) return Belief::occupied;
            if (percent < 50) belief = Belief::free;
        }
    }
    return belief;
}

}  // namespace

Pose ReportFrames::pose_of(ReportFrame frame, bool is_flat) const {
    if (frame == ReportFrame::world) return {{0, 0, is_flat ? start.position.z() : 0}};
    return frame == ReportFrame::robot ? robot : start;
}

std::vector<std::vector<Vec3>> ellipses_of(const Drawing& drawing, const ReportFrames& frames) {
    constexpr double scale = 2.448;  // the root of the 95% point of chi-squared with two degrees of freedom
    constexpr int sides = 48;
    const Pose frame = frames.pose_of(drawing.frame, true);
    std::vector<std::vector<Vec3>> outlines;
    for (std::size_t i = 0; i + 1 < drawing.points.size(); i += 2) {
        const auto [xx, xy, yy] = drawing.points[i + 1];
        const double across = std::sqrt(std::max(xx, 0.0));  // these three are Cholesky's factor
        const double shear = across > 0 ? xy / across : 0;
        const double along = std::sqrt(std::max(yy - shear * shear, 0.0));
        std::vector<Vec3>& outline = outlines.emplace_back(sides + 1);
        for (int side = 0; side <= sides; ++side) {
            const Vec2 round = scale * Vec2(std::cos(2 * pi * side / sides), std::sin(2 * pi * side / sides));
            outline[side] = frame.to_parent(Vec3(drawing.points[i].data()) +
                                            Vec3(across * round.x(), shear * round.x() + along * round.y(), 0));
        }
    }
    return outlines;
}

std::vector<GridStrip> strips_of(const ReportedGrid& grid, const ReportFrames& frames) {
    constexpr std::size_t longest_side = 500;
    const std::size_t side = 1 + std::max(grid.columns, grid.rows) / longest_side;
    const auto [x, y, yaw] = grid.origin;
    const Pose origin = frames.pose_of(grid.frame, true) * Pose{{x, y, 0}, rotation_from(yaw)};
    const auto corner = [&](std::size_t column, std::size_t row) {
        return origin.to_parent(grid.cell_size * Vec3(static_cast<double>(std::min(column, grid.columns)),
                                                      static_cast<double>(std::min(row, grid.rows)), 0));
    };
    std::vector<GridStrip> strips;
    for (std::size_t row = 0; row < grid.rows; row += side) {
        for (std::size_t first = 0, end = 0; first < grid.columns; first = end) {
            const Belief belief = belief_in(grid, first, row, side);
            for (end = first + side; end < grid.columns && belief_in(grid, end, row, side) == belief;) {
                end += side;
            }
            if (belief == Belief::unknown) continue;
            strips.push_back(
                {{corner(first, row), corner(end, row), corner(end, row + side), corner(first, row + side)},
                 belief == Belief::occupied});
        }
    }
    return strips;
}

}  // namespace simrob::host
