// Finds the people around a point. Square metres share the slots of one table, so its size follows the head count
// alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

/// What others can tell of a person.
struct Pedestrian {
    Vec2 position = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
    Vec2 heading = Vec2::Zero();  ///< the way that they want to go; zero if they are standing
    float radius = 0;
    float level = 0;  ///< the height of their feet
    std::uint32_t person = 0;
    std::uint32_t row = 0;  ///< the grid's own

    bool is_walking() const { return heading.x() != 0 || heading.y() != 0; }
};

/// Some people, sorted by where they are.
class GridTable {
public:
    /// With those of `people` that `who` lists.
    void fill(std::span<const Pedestrian> people, std::span<const std::uint32_t> who);
    std::span<const Pedestrian> entries() const { return sorted_; }
    void strike_out(std::size_t entry) { sorted_[entry].row = no_row; }

    /// Calls `visit` once with each who is within `reach` of a point along both axes, and with some who are farther.
    void around(const Vec2& centre, double reach, const auto& visit) const {
        if (4 * reach * reach >= static_cast<double>(sorted_.size())) {
            for (const Pedestrian& one : sorted_) {
                if (one.row != no_row) visit(one);
            }
            return;
        }
        const std::uint32_t first_column = line_of(centre.x() - reach);
        const std::uint32_t columns = line_of(centre.x() + reach) - first_column + 1;
        const std::uint32_t last_row = line_of(centre.y() + reach);
        for (std::uint32_t row = line_of(centre.y() - reach); row <= last_row; ++row) {
            const std::uint32_t first = slot_of(first_column, row);
            const std::uint32_t end = first + columns;
            visit_row(row, first, std::min(end, slots_), visit);
            if (end > slots_) visit_row(row, 0, end - slots_, visit);
        }
    }

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    /// The offset makes it positive anywhere in a world, so that truncating rounds down.
    static std::uint32_t line_of(double coordinate) { return static_cast<std::uint32_t>(coordinate + 1e9); }
    std::uint32_t slot_of(std::uint32_t column, std::uint32_t row) const {
        return (column + row * row_stride_) & (slots_ - 1);
    }

    void visit_row(std::uint32_t row, std::uint32_t first_slot, std::uint32_t end_slot, const auto& visit) const {
        for (std::uint32_t i = starts_[first_slot]; i < starts_[end_slot]; ++i) {
            if (sorted_[i].row == row) visit(sorted_[i]);
        }
    }

    std::uint32_t slots_ = 0;  ///< a power of two
    std::uint32_t row_stride_ = 0;
    std::vector<std::uint32_t> starts_;  ///< of each slot's people in `sorted_`
    std::vector<Pedestrian> sorted_;
};

/// Most of a town is at rest at any time. Those are in a table of their own, which is seldom filled again.
class CrowdGrid {
public:
    void set_resting(std::span<const Pedestrian> people, std::span<const std::uint32_t> who);
    /// If they were among those.
    void remove_resting(std::uint32_t person);
    void set_active(std::span<const Pedestrian> people, std::span<const std::uint32_t> who) {
        active_.fill(people, who);
    }

    /// As GridTable::around.
    void around(const Vec2& centre, double reach, const auto& visit) const {
        if (may_have_resting(centre, reach)) resting_.around(centre, reach, visit);
        active_.around(centre, reach, visit);
    }

private:
    static constexpr std::uint32_t no_entry = UINT32_MAX;

    /// Of a square of 4 m. Several may share it.
    std::size_t bit_of(double x, double y) const {
        const auto coarse = [](double coordinate) { return static_cast<std::uint32_t>(coordinate / 4 + 1e9); };
        return (coarse(x) + coarse(y) * 1021U) & (has_resting_.size() - 1);
    }
    /// In the streets it mostly saves a look into a table that is too large for the processor's cache.
    bool may_have_resting(const Vec2& centre, double reach) const {
        const Vec2 low = centre.array() - reach;
        const Vec2 high = centre.array() + reach;
        return reach > 2 || has_resting_[bit_of(low.x(), low.y())] || has_resting_[bit_of(high.x(), low.y())] ||
               has_resting_[bit_of(low.x(), high.y())] || has_resting_[bit_of(high.x(), high.y())];
    }

    std::vector<bool> has_resting_;
    GridTable resting_;
    GridTable active_;
    std::vector<std::uint32_t> entries_;  ///< of each person in `resting_`
};

}  // namespace simrob::host
