#include "core/people/transport/junctions.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

bool is_granted(const Driver& driver, const MarkAhead& mark) {
    return mark.from < 0 || driver.odometer + mark.to <= driver.claimed_until + 1e-6;
}

/// The conflicts that they have not been granted, up to where there is room to wait again.
std::vector<MarkAhead> next_junction(const Driver& driver, double length, std::span<const MarkAhead> marks) {
    constexpr double spare = 2;  // m
    std::vector<MarkAhead> junction;
    double end = infinity;
    for (const MarkAhead& mark : marks) {
        if (mark.kind != LaneMark::Kind::conflict || is_granted(driver, mark)) continue;
        if (mark.from > end + length + spare) break;
        end = junction.empty() ? mark.to : std::max(end, mark.to);
        junction.push_back(mark);
    }
    return junction;
}

/// Marks all who stand in the queue before one who has been granted a junction.
void mark_queue_ahead(std::size_t holder, std::span<Driver> drivers, std::span<const Junctions::Approach> approaches) {
    constexpr double queueing_gap = 5;  // m
    for (const Leader* ahead = &approaches[holder].vehicle;
         ahead->gap < queueing_gap && ahead->vehicle &&
         !std::exchange(drivers[*ahead->vehicle].blocks_junction, true);) {
        ahead = &approaches[*ahead->vehicle].vehicle;
    }
}

}  // namespace

void Junctions::survey(std::span<Driver> drivers, std::span<const Approach> approaches) {
    sides_.assign(roads_.conflict_lanes.size(), {});
    for (Driver& driver : drivers) {
        driver.blocks_junction = false;
    }
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        Driver& driver = drivers[i];
        const Approach& approach = approaches[i];
        if (driver.odometer + approach.held_at <= driver.claimed_from + 0.5)
            driver.claimed_until = driver.claimed_from = -infinity;
        for (const MarkAhead& mark : approach.marks) {
            if (mark.kind != LaneMark::Kind::conflict) continue;
            Side& side = sides_[mark.index];
            if (is_granted(driver, mark)) {
                side.holders.push_back(&driver);
                mark_queue_ahead(i, drivers, approaches);
            } else if (mark.from < approach.held_at) {
                if (driver.speed > 1) side.next_arrival = std::min(side.next_arrival, mark.from / driver.speed);
                side.waiting_since = std::min(side.waiting_since, driver.waiting_since);
            }
        }
    }
}

double Junctions::way_open(Driver& driver, const VehicleScript& vehicle, const Approach& approach, double time) {
    constexpr double acceptable_gap = 5;  // s before one who has priority
    constexpr double least_notice = 8;    // m
    const double waiting_since = std::min(std::exchange(driver.waiting_since, infinity), time);
    const std::vector<MarkAhead> junction = next_junction(driver, vehicle.size.x(), approach.marks);
    if (junction.empty()) return infinity;
    const double from = junction.front().from;
    const double to = std::ranges::max(junction, {}, &MarkAhead::to).to;
    if (from > least_notice + driver.speed * (1.5 + driver.speed / (2 * gentle_braking))) return infinity;

    // They do not drive in if they could not drive out.
    const Leader& ahead = approach.vehicle;
    const bool has_room =
        ahead.gap > to + vehicle.size.x() + 1 || (ahead.speed > 1.5 && ahead.gap + vehicle.size.x() > from);
    if (approach.held_at <= from + 0.5 || !has_room)
        return ahead.gap < from && ahead.speed > 1.5 && from > least_notice ? infinity : from;
    bool is_taken = false;
    for (const MarkAhead& mark : junction) {
        const std::size_t other = mark.index ^ 1U;
        const Side& side = sides_[other];
        // The waiter may be waiting for the junction that they block, and then nobody would ever move.
        const bool has_waiter =
            !driver.blocks_junction && side.waiting_since < (outranks(other, mark.index) ? infinity : waiting_since);
        if (outranks(other, mark.index) && side.next_arrival < acceptable_gap) return from;
        is_taken = is_taken || (has_waiter && !outranks(mark.index, other)) ||
                   std::ranges::any_of(side.holders, [&](const Driver* holder) { return holder != &driver; });
    }
    if (is_taken) {
        driver.waiting_since = waiting_since;
        return from;
    }
    driver.claimed_from = driver.odometer + from;
    driver.claimed_until = driver.odometer + to;
    for (const MarkAhead& mark : junction) {
        sides_[mark.index].holders.push_back(&driver);
    }
    return infinity;
}

}  // namespace simrob::host
