// Which bodies are near enough to touch. Each group of them can take its step without regard to the others.
#pragma once

#include <span>
#include <vector>

#include "core/physics/world_state.hpp"

namespace simrob::host {

/// Bodies are known by their places in WorldState::body. All lists are in that order, so that neither far-away bodies
/// nor threads can change a result.
class Neighbours {
public:
    using Bodies = std::span<const std::size_t>;

    /// At first nobody has any.
    explicit Neighbours(const WorldState& world_state);

    /// Finds, for each body, the others whose boxes meet its own when each is grown by its MovingBody::reach.
    void find();

    Bodies of(std::size_t body) const { return lists_[body]; }

    std::size_t group_count() const { return group_starts_.size() - 1; }
    /// Bodies that are neighbours, or are linked by neighbours.
    Bodies group(std::size_t index) const {
        return Bodies(grouped_).subspan(group_starts_[index], group_starts_[index + 1] - group_starts_[index]);
    }

    /// Call before a group's step. Asks for the memory of the bodies in the groups that follow.
    void prefetch_after(std::size_t index) const;

private:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    void find_candidates();
    void form_groups();

    const WorldState& world_state_;
    std::vector<Bounds> boxes_;
    /// Each body's box with room to move. While all stay in theirs, only pairs whose rooms meet can be neighbours.
    std::vector<Bounds> rooms_;
    std::vector<Pair> candidates_;
    std::vector<Pair> pairs_;
    std::vector<Pair> earlier_pairs_;
    std::vector<std::vector<std::size_t>> lists_;
    std::vector<std::size_t> grouped_;
    std::vector<std::size_t> group_starts_;
    std::vector<bool> is_grouped_;
};

}  // namespace simrob::host
