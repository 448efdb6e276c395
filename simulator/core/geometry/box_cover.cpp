#include "core/geometry/box_cover.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {
namespace {

using Cell = Eigen::Array3i;

/// Calls `visit` with each cell from `first` to `last`.
void for_cells(const Cell& first, const Cell& last, const auto& visit) {
    for (int z = first.z(); z <= last.z(); ++z) {
        for (int y = first.y(); y <= last.y(); ++y) {
            for (int x = first.x(); x <= last.x(); ++x) {
                visit(Cell(x, y, z));
            }
        }
    }
}

/// Each cell knows the box around what it holds of the mesh. A layer of empty cells lies all round.
class VoxelGrid {
public:
    VoxelGrid(const Bounds& whole, double finest) {
        constexpr double most_cells = 32;
        const Eigen::Array3d size = whole.sizes().array() + 2 * flush_depth;
        const Eigen::Array3d inner = (size / finest).floor().max(1).min(most_cells);
        spacing_ = size / inner;
        corner_ = whole.min().array() - flush_depth - spacing_;
        last_ = inner.cast<int>() + 1;
        contents_.resize((last_ + 1).prod());
    }

    void add(const Triangle& triangle) {
        const Bounds bounds = triangle.bounds();
        for_cells(cell_at(bounds.min()), cell_at(bounds.max()), [&](const Cell& cell) {
            const Bounds box = box_of(cell);
            Polygon part(triangle.corners.begin(), triangle.corners.end());
            for (int axis = 0; axis < 3; ++axis) {
                part = clip(clip(part, {Vec3::Unit(axis), box.max()[axis]}), {-Vec3::Unit(axis), -box.min()[axis]});
            }
            for (const Vec3& point : part) {
                contents_[index_of(cell)].extend(point);
            }
        });
    }

    /// Fills the cells that cannot be reached from outside.
    void fill_enclosed() {
        std::vector<bool> is_outside(contents_.size());
        for (std::vector<Cell> open{Cell::Zero()}; !open.empty();) {
            const Cell cell = open.back();
            open.pop_back();
            if ((cell < 0).any() || (cell > last_).any() || is_full(cell) || is_outside[index_of(cell)]) continue;
            is_outside[index_of(cell)] = true;
            for (int axis = 0; axis < 3; ++axis) {
                open.emplace_back(cell + Eigen::Vector3i::Unit(axis).array());
                open.emplace_back(cell - Eigen::Vector3i::Unit(axis).array());
            }
        }
        for_cells(Cell::Zero(), last_, [&](const Cell& cell) {
            if (!is_full(cell) && !is_outside[index_of(cell)]) contents_[index_of(cell)] = box_of(cell);
        });
    }

    /// Empties the grid, block by block.
    std::vector<Bounds> take_boxes() {
        std::vector<Bounds> boxes;
        for_cells(Cell::Zero(), last_, [&](const Cell& first) {
            if (!is_full(first)) return;
            Bounds& box = boxes.emplace_back();
            for_cells(first, end_of_block(first),
                      [&](const Cell& cell) { box.extend(std::exchange(contents_[index_of(cell)], Bounds())); });
        });
        return boxes;
    }

private:
    Cell cell_at(const Vec3& point) const { return ((point.array() - corner_) / spacing_).cast<int>(); }
    int index_of(const Cell& cell) const {
        return cell.x() + (last_.x() + 1) * (cell.y() + (last_.y() + 1) * cell.z());
    }
    bool is_full(const Cell& cell) const { return !contents_[index_of(cell)].isEmpty(); }
    Bounds box_of(const Cell& cell) const {
        const Eigen::Array3d low = corner_ + cell.cast<double>() * spacing_;
        return {low.matrix(), (low + spacing_).matrix()};
    }

    /// Grows a block of full cells along each axis in turn, for as long as it can.
    Cell end_of_block(const Cell& first) const {
        Cell last = first;
        for (int axis = 0; axis < 3; ++axis) {
            for (bool grows = true; grows && last[axis] < last_[axis];) {
                Cell from = first;
                Cell to = last;
                from[axis] = ++to[axis];
                for_cells(from, to, [&](const Cell& cell) { grows = grows && is_full(cell); });
                if (grows) last = to;
            }
        }
        return last;
    }

    Eigen::Array3d corner_;
    Eigen::Array3d spacing_;
    Cell last_;
    std::vector<Bounds> contents_;
};

}  // namespace

std::vector<Bounds> cover_with_boxes(std::span<const Facet> facets, double finest) {
    if (facets.empty()) return {};
    Bounds whole;
    for (const Facet& facet : facets) {
        whole.extend(facet.triangle.bounds());
    }
    VoxelGrid grid(whole, finest);
    for (const Facet& facet : facets) {
        grid.add(facet.triangle);
    }
    grid.fill_enclosed();
    return grid.take_boxes();
}

}  // namespace simrob::host
