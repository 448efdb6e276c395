// A hierarchy with four boxes to a node, in single precision, so that one instruction works on all four.
#pragma once

#include "core/geometry/bounds_tree.hpp"

namespace simrob::host {

/// It may find a little more than is asked for, and never less.
class WideTree {
public:
    using Lanes = Eigen::Array4f;

    /// Node 0 is the root.
    struct Node {
        std::array<Lanes, 3> centre;  ///< by axis, and from the tree's middle
        std::array<Lanes, 3> half_size;
        std::array<std::uint32_t, 4> child{};  ///< a node, or an item's place
        std::uint8_t count = 0;
        std::uint8_t items = 0;  ///< a bit for each child that is one

        bool has_item(int lane) const { return (items >> lane & 1) != 0; }
    };

    /// A point, as the nodes have theirs.
    struct Origin {
        Eigen::Array3f at;
        float slack = 0;  ///< more than rounding moves a box that is measured from it, m

        /// To each centre.
        Lanes offset(const Node& node, int axis) const { return node.centre[axis] - at[axis]; }
        /// To each box along one axis, or less.
        Lanes gap(const Node& node, int axis) const { return offset(node, axis).abs() - node.half_size[axis] - slack; }
    };

    WideTree() = default;
    explicit WideTree(std::vector<BoundsTree::Item> items);

    std::span<const Node> nodes() const { return nodes_; }
    Origin origin_at(const Vec3& point) const;

    /// Calls `visit` with the place of each item whose box meets `region`, until it returns true. Returns whether it
    /// did.
    bool search_in(const Bounds& region, const auto& visit) const {
        const Origin origin = origin_at(region.center());
        const Eigen::Array3f half = (region.sizes() * (0.5 + 1e-6)).cast<float>();
        const auto excess = [&](const Node& node) -> Lanes {
            return (origin.gap(node, 0) - half[0])
                .max(origin.gap(node, 1) - half[1])
                .max(origin.gap(node, 2) - half[2]);
        };
        return search(excess, visit);
    }

    /// The same for a straight line of `way` from `origin`.
    bool search_along(const Origin& origin, const Vec3& way, const auto& visit) const {
        const auto rate_of = [](double length) {
            return static_cast<float>(1 / std::copysign(std::abs(length) + 1e-15, length));
        };
        const Eigen::Array3f rate(rate_of(way.x()), rate_of(way.y()), rate_of(way.z()));
        const auto excess = [&](const Node& node) -> Lanes {
            Lanes enters = Lanes::Zero();
            Lanes leaves = Lanes::Ones();
            for (int axis = 0; axis < 3; ++axis) {
                const Lanes middle = origin.offset(node, axis) * rate[axis];
                const Lanes half = (node.half_size[axis] + origin.slack) * std::abs(rate[axis]);
                enters = enters.max(middle - half);
                leaves = leaves.min(middle + half);
            }
            return enters - leaves;
        };
        return search(excess, visit);
    }

private:
    /// Goes on to the children whose `excess` is not positive.
    bool search(const auto& excess, const auto& visit) const {
        std::array<std::uint32_t, 3 * BoundsTree::greatest_depth + 4> stack;  // NOLINT(*-member-init): it is short
        stack[0] = 0;
        for (std::size_t height = nodes_.empty() ? 0 : 1; height > 0;) {
            const Node& node = nodes_[stack[--height]];
            const Lanes beyond = excess(node);
            for (int lane = 0; lane < node.count; ++lane) {
                if (beyond[lane] > 0) continue;
                if (!node.has_item(lane)) {
                    stack[height++] = node.child[lane];
                } else if (visit(node.child[lane])) {
                    return true;
                }
            }
        }
        return false;
    }

    std::uint32_t add_node(const BoundsTree& tree, const BoundsTree::Node& top);

    std::vector<Node> nodes_;
    Vec3 middle_ = Vec3::Zero();
    double radius_ = 0;
};

}  // namespace simrob::host
