#include "core/geometry/bounds_tree.hpp"

#include <algorithm>

namespace simrob::host {

struct BoundsTree::Storage {
    std::vector<Item> items;
    std::vector<Node> nodes;

    /// Halves the space where it can, and otherwise the items, which bounds the depth.
    static std::size_t split(std::span<Item> group, const Bounds& doubled_centres, std::size_t depth) {
        Eigen::Index axis = 0;
        doubled_centres.sizes().maxCoeff(&axis);
        const auto position = [axis](const Item& item) { return item.box.min()[axis] + item.box.max()[axis]; };
        if (depth < greatest_depth / 2) {
            const double middle = doubled_centres.center()[axis];
            const auto upper = std::ranges::partition(group, [&](const Item& one) { return position(one) < middle; });
            if (!upper.empty() && upper.size() < group.size()) return group.size() - upper.size();
        }
        std::ranges::nth_element(group, group.begin() + std::ssize(group) / 2, {}, position);
        return group.size() / 2;
    }

    void build(std::size_t node, std::span<Item> group, std::size_t depth) {  // NOLINT(misc-no-recursion)
        Bounds whole;
        Bounds doubled_centres;
        for (const Item& item : group) {
            whole.extend(item.box);
            doubled_centres.extend(item.box.min() + item.box.max());
        }
        nodes[node] = {whole.center(), whole.sizes() / 2 + Vec3::Constant(2 * flush_depth),
                       static_cast<std::uint32_t>(group.data() - items.data())};
        constexpr std::size_t leaf_size = 4;
        if (group.size() <= leaf_size) {
            nodes[node].item_count = static_cast<std::uint32_t>(group.size());
            return;
        }
        const std::size_t lower = split(group, doubled_centres, depth);
        const std::uint32_t first = nodes[node].first = static_cast<std::uint32_t>(nodes.size());
        nodes.resize(first + 2);
        build(first, group.first(lower), depth + 1);
        build(first + 1, group.subspan(lower), depth + 1);
    }
};

BoundsTree::BoundsTree(std::vector<Item> items) {
    if (items.empty()) return;
    auto storage = std::make_shared<Storage>(Storage{std::move(items), std::vector<Node>(1)});
    storage->nodes.reserve(storage->items.size());
    storage->build(0, storage->items, 0);
    nodes_ = storage->nodes;
    items_ = storage->items;
    storage_ = std::move(storage);
}

void BoundsTree::find(const Bounds& region, std::vector<std::uint32_t>& found, const HalfSpace* plane,
                      double reach) const {
    const auto is_wanted = [&](const Bounds& box) {
        return region.intersects(box) &&
               (plane == nullptr ||
                std::abs(plane->excess(box.center())) <= reach + plane->normal.cwiseAbs().dot(box.sizes()) / 2);
    };
    found.clear();
    search(
        [&](const Node& node) {
            return is_wanted({node.centre - node.half_size, node.centre + node.half_size});
        },
        [&](const Item& item) {
            if (is_wanted(item.box)) found.push_back(item.place);
            return false;
        });
    std::ranges::sort(found);
}

}  // namespace simrob::host
