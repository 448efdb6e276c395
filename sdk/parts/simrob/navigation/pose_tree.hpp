// One half of a hybrid A* search: a tree of arcs that grows from one pose towards another.
//
// Poses stay exact, and grids only tell which have been tried. There are several, from coarse to fine. A pose whose
// cell is taken moves on to the queue of the next finer grid, which is served less often. So the tree crosses open
// ground in long strides, and still finds the centimetres that count in a tight slot.
#pragma once

#include <cstdint>
#include <deque>
#include <queue>
#include <simrob/navigation/arc_costs.hpp>
#include <unordered_map>
#include <unordered_set>

namespace simrob::navigation {

class PoseTree {
public:
    struct Node {
        Pose pose;
        Arc arc;  ///< from its parent, as the robot drives it: towards the root, if that is the goal
        double cost = 0;
        double estimate = 0;  ///< of the whole way
        std::uint32_t parent = 0;
        int cusps = 0;            ///< changes of direction
        std::uint8_t finest = 0;  ///< the last grid that it may enter
    };
    struct Limits {
        double least_margin = 0;
        int most_cusps = 0;
    };

    /// `guide` holds the costs from each place to `target`, for the middle of the robot. `costs` must outlive it.
    PoseTree(ArcCosts& costs, const Pose& root, bool is_goal, const Pose& target, const Grid<float>& guide,
             const Limits& limits);

    /// Gives the most promising node its children, and returns it. Null when none is left that costs less than `limit`.
    const Node* grow(double limit);

    const Node& root() const { return nodes_.front(); }
    /// A node that has grown, from which a pose looks easy to reach. Perhaps null.
    const Node* partner_for(const Pose& pose) const;
    /// Between the root and a node, in the order that they are driven.
    Arcs arcs_of(const Node& node) const;
    std::size_t size() const { return nodes_.size(); }
    /// It stays small while the tree is shut in.
    std::size_t coarse_frontier() const { return grids_.front().open.size(); }

private:
    static constexpr std::size_t grid_count = 8;
    using Entry = std::pair<double, std::uint32_t>;  ///< a node's estimate and index
    struct Resolution {
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        std::unordered_set<std::uint64_t> taken;
        double served = 0;
    };

    std::uint64_t cell_of(const Node& node, std::size_t grid) const;
    std::uint64_t district_of(Vec place) const;
    /// Into the first queue from `grid` on in which its cell is free. False if there is none.
    bool enqueue(const Node& node, std::uint32_t index, std::size_t grid);
    void branch(std::uint32_t index, std::size_t grid);
    /// Adds the ends of a move, and returns whether it was free all the way. `margin` is that of the node.
    bool try_move(std::uint32_t index, double margin, const Arc& move);
    void add_child(std::uint32_t parent, const Arc& move, std::size_t finest);

    ArcCosts& costs_;
    bool is_goal_;
    Pose target_;
    const Grid<float>& guide_;
    Limits limits_;
    double width_;
    std::deque<Node> nodes_;
    std::array<Resolution, grid_count> grids_;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> districts_;  ///< the nodes that have grown, by place
};

/// In the robot's frame: the centre of a circle that fits inside it, and is as near its origin as can be.
Vec middle_of(const Footprint& body);

}  // namespace simrob::navigation
