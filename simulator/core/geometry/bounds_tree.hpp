// A hierarchy of boxes in double precision, for queries that Embree's balls and rays do not fit.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

class BoundsTree {
public:
    struct Item {
        Bounds box;
        std::uint32_t place = 0;
    };
    /// Its box is a little too large. Without items it has the children `first` and `first + 1`. Node 0 is the root.
    struct Node {
        Vec3 centre;
        Vec3 half_size;
        std::uint32_t first = 0;
        std::uint32_t item_count = 0;
    };

    static constexpr std::size_t greatest_depth = 64;

    BoundsTree() = default;
    explicit BoundsTree(std::vector<Item> items);

    std::span<const Node> nodes() const { return nodes_; }
    std::span<const Item> items_of(const Node& node) const { return items_.subspan(node.first, node.item_count); }

    /// Calls `visit` with the items in each node that `enters` accepts, until it returns true. Returns whether it did.
    bool search(const auto& enters, const auto& visit) const {
        std::array<std::uint32_t, greatest_depth + 1> stack;  // NOLINT(*-member-init): a search is short
        stack[0] = 0;
        for (std::size_t height = nodes_.empty() ? 0 : 1; height > 0;) {
            const Node& node = nodes_[stack[--height]];
            if (!enters(node)) continue;
            if (node.item_count == 0) {
                stack[height++] = node.first + 1;
                stack[height++] = node.first;
                continue;
            }
            for (const Item& item : items_of(node)) {
                if (visit(item)) return true;
            }
        }
        return false;
    }

    /// The same for the items whose boxes meet `region`.
    bool search_in(const Bounds& region, const auto& visit) const {
        const auto meets = [&](const Node& node) {
            const auto overlaps = [&](int axis) {
                return node.centre[axis] - node.half_size[axis] <= region.max()[axis] &&
                       node.centre[axis] + node.half_size[axis] >= region.min()[axis];
            };
            return overlaps(0) && overlaps(1) && overlaps(2);
        };
        return search(meets, [&](const Item& item) { return region.intersects(item.box) && visit(item); });
    }

    /// Replaces `found` with the places, in order, of the boxes that meet `region`. With a `plane`, only those that
    /// also come within `reach` of it.
    void find(const Bounds& region, std::vector<std::uint32_t>& found, const HalfSpace* plane = nullptr,
              double reach = 0) const;

private:
    struct Storage;

    std::shared_ptr<const Storage> storage_;
    std::span<const Node> nodes_;
    std::span<const Item> items_;
};

}  // namespace simrob::host
