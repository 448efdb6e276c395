#include "core/people/crowd_grid.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace simrob::host {

void GridTable::fill(std::span<const Pedestrian> people, std::span<const std::uint32_t> who) {
    slots_ = std::bit_ceil(static_cast<std::uint32_t>(3 * who.size() / 2 + 16));
    row_stride_ = static_cast<std::uint32_t>(1.3 * std::sqrt(slots_)) | 1U;
    const auto slot_for = [&](const Pedestrian& one) {
        return slot_of(line_of(one.position.x()), line_of(one.position.y()));
    };

    starts_.assign(slots_ + 1, 0);
    for (const std::uint32_t person : who) {
        ++starts_[slot_for(people[person])];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(who.size());
    for (const std::uint32_t person : who) {
        const Pedestrian& one = people[person];
        Pedestrian& entry = sorted_[--starts_[slot_for(one)]];
        entry = one;
        entry.row = line_of(one.position.y());
    }
}

void CrowdGrid::set_resting(std::span<const Pedestrian> people, std::span<const std::uint32_t> who) {
    resting_.fill(people, who);
    entries_.assign(people.size(), no_entry);
    has_resting_.assign(std::bit_ceil(4 * who.size()), false);
    for (std::uint32_t entry = 0; entry < who.size(); ++entry) {
        const Pedestrian& one = resting_.entries()[entry];
        entries_[one.person] = entry;
        has_resting_[bit_of(one.position.x(), one.position.y())] = true;
    }
}

void CrowdGrid::remove_resting(std::uint32_t person) {
    if (entries_[person] != no_entry) resting_.strike_out(std::exchange(entries_[person], no_entry));
}

}  // namespace simrob::host
