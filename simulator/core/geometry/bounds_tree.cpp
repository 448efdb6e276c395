#include "core/geometry/bounds_tree.hpp"

#include <algorithm>
#include <numeric>
#include <unsupported/Eigen/BVH>

namespace simrob::host {

struct BoundsTree::Tree {
    std::vector<Bounds> boxes;
    Eigen::KdBVH<double, 3, std::uint32_t> hierarchy;
};

BoundsTree::BoundsTree(std::vector<Bounds> boxes) {
    auto tree = std::make_shared<Tree>(Tree{std::move(boxes)});
    std::vector<std::uint32_t> places(tree->boxes.size());
    std::iota(places.begin(), places.end(), 0);
    tree->hierarchy.init(places.begin(), places.end(), tree->boxes.begin(), tree->boxes.end());
    tree_ = std::move(tree);
}

void BoundsTree::find(const Bounds& region, std::vector<std::uint32_t>& found, const HalfSpace* plane,
                      double reach) const {
    struct Search {
        const Tree& tree;
        const Bounds& region;
        const HalfSpace* plane;
        double reach;
        std::vector<std::uint32_t>& found;

        bool intersectVolume(const Bounds& box) const {  // NOLINT(readability-identifier-naming): Eigen's name
            return region.intersects(box) &&
                   (plane == nullptr ||
                    std::abs(plane->excess(box.center())) <= reach + plane->normal.cwiseAbs().dot(box.sizes()) / 2);
        }
        bool intersectObject(std::uint32_t place) const {  // NOLINT(readability-identifier-naming)
            if (intersectVolume(tree.boxes[place])) found.push_back(place);
            return false;
        }
    };
    found.clear();
    Search search{*tree_, region, plane, reach, found};
    Eigen::BVIntersect(tree_->hierarchy, search);
    std::ranges::sort(found);
}

}  // namespace simrob::host
