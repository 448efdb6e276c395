#include "core/geometry/wide_tree.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>

namespace simrob::host {

WideTree::WideTree(std::vector<BoundsTree::Item> items) {
    if (items.empty()) return;
    nodes_.reserve(items.size() / 2 + 1);
    const BoundsTree tree(std::move(items));
    middle_ = tree.nodes().front().centre;
    radius_ = tree.nodes().front().half_size.sum();
    add_node(tree, tree.nodes().front());
}

WideTree::Origin WideTree::origin_at(const Vec3& point) const {
    const Vec3 offset = point - middle_;
    return {offset.cast<float>(), static_cast<float>(2 * flush_depth + 1e-6 * (radius_ + offset.lpNorm<1>()))};
}

std::uint32_t WideTree::add_node(const BoundsTree& tree, const BoundsTree::Node& top) {  // NOLINT(misc-no-recursion)
    const auto number = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node;
    node.centre.fill(Lanes::Zero());
    node.half_size.fill(Lanes::Zero());
    const auto add_child = [&](const Vec3& centre, const Vec3& half_size, std::uint32_t child) {
        for (int axis = 0; axis < 3; ++axis) {
            node.centre[axis][node.count] = static_cast<float>(centre[axis] - middle_[axis]);
            node.half_size[axis][node.count] = static_cast<float>(half_size[axis]);
        }
        node.child[node.count++] = child;
    };

    boost::container::static_vector<const BoundsTree::Node*, 4> branches{&top};
    const auto size_to_split = [](const BoundsTree::Node* one) {
        return one->item_count > 0 ? 0 : one->half_size.sum();
    };
    while (branches.size() < 4) {
        const BoundsTree::Node*& largest = *std::ranges::max_element(branches, {}, size_to_split);
        if (largest->item_count > 0) break;
        largest = &tree.nodes()[largest->first];
        branches.push_back(largest + 1);
    }
    std::size_t spare = 4 - branches.size();
    for (const BoundsTree::Node* branch : branches) {
        if (branch->item_count == 0 || branch->item_count - 1 > spare) {
            add_child(branch->centre, branch->half_size, add_node(tree, *branch));
            continue;
        }
        spare -= branch->item_count - 1;
        for (const auto& [box, place] : tree.items_of(*branch)) {
            node.items = static_cast<std::uint8_t>(node.items | 1U << node.count);
            add_child(box.center(), box.sizes() / 2, place);
        }
    }
    nodes_[number] = node;
    return number;
}

}  // namespace simrob::host
