// A hierarchy of boxes in double precision, for queries that Embree's balls and rays do not fit.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

class BoundsTree {
public:
    explicit BoundsTree(std::vector<Bounds> boxes = {});

    /// Replaces `found` with the places, in order, of the boxes that meet `region`. With a `plane`, only those that
    /// also come within `reach` of it.
    void find(const Bounds& region, std::vector<std::uint32_t>& found, const HalfSpace* plane = nullptr,
              double reach = 0) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;
};

}  // namespace simrob::host
