// Which movers are near enough to touch. Each group of them can take its step without regard to the others.
#pragma once

#include <span>
#include <vector>

#include "physics/arena.hpp"

namespace simrob {

/// Movers are known by their places in Arena::movers. All lists are in that order, so that neither far-away movers nor
/// threads can change a result.
class Neighbours {
public:
    using Movers = std::span<const std::size_t>;

    /// At first nobody has any.
    explicit Neighbours(const Arena& arena);

    /// Finds, for each mover, the others whose boxes meet its own when each is grown by its Mover::reach.
    void find();

    Movers of(std::size_t mover) const { return lists_[mover]; }

    std::size_t group_count() const { return group_starts_.size() - 1; }
    /// Movers that are neighbours, or are linked by neighbours.
    Movers group(std::size_t index) const {
        return Movers(grouped_).subspan(group_starts_[index], group_starts_[index + 1] - group_starts_[index]);
    }

private:
    struct Entry {
        Bounds bounds;
        std::size_t mover;
    };

    void sort_entries();
    void form_groups();

    const Arena& arena_;
    std::vector<Entry> entries_;  ///< by least x
    std::vector<std::vector<std::size_t>> lists_;
    std::vector<std::size_t> grouped_;
    std::vector<std::size_t> group_starts_;
    std::vector<bool> is_grouped_;
};

}  // namespace simrob
