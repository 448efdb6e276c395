#include "core/people/crowd_grid.hpp"

#include <bit>
#include <numeric>

namespace simrob::host {

void CrowdGrid::fill(std::span<const Pedestrian> people) {
    slots_ = std::bit_ceil(static_cast<std::uint32_t>(3 * people.size() / 2 + 16));
    row_stride_ = static_cast<std::uint32_t>(1.3 * std::sqrt(slots_)) | 1U;
    const auto slot_for = [&](const Pedestrian& one) {
        return slot_of(line_of(one.position.x()), line_of(one.position.y()));
    };

    starts_.assign(slots_ + 1, 0);
    for (const Pedestrian& one : people) {
        ++starts_[slot_for(one)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(people.size());
    for (const Pedestrian& one : people) {
        Pedestrian& entry = sorted_[--starts_[slot_for(one)]];
        entry = one;
        entry.row = line_of(one.position.y());
    }
}

}  // namespace simrob::host
