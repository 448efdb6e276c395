#include <simrob/navigation/tracker.hpp>

namespace simrob::navigation {
namespace {

constexpr double fastest_mover = 2.5;  // m/s
constexpr double slowest_mover = 0.1;

}  // namespace

void Tracker::Track::add(Sighting sighting) {
    constexpr double span = 0.45;  // s; longer would be steadier, and slower to see it turn
    if (sighting.hidden_side.norm() > 0) {
        // The middle of what shows would slide as more or less is hidden. The edge that shows does not.
        const Vec shift = (std::max(radius, sighting.radius) - sighting.radius) * sighting.hidden_side;
        sighting.centre = sighting.centre + shift;
        sighting.radius = std::max(radius, sighting.radius);
    }
    sightings.push_back(sighting);
    while (sightings.size() > 2 && sightings.front().time < sighting.time - span) {
        sightings.pop_front();
    }
    radius = std::max(sighting.radius, 0.9 * radius);
    if (sighting.has_arrived) last_arrival = sighting.time;
    const double elapsed = sighting.time - sightings.front().time;
    if (elapsed <= 0) return;
    velocity = 1 / elapsed * (sighting.centre - sightings.front().centre);
    velocity = std::min(velocity.norm(), fastest_mover) * velocity.unit();
}

/// Cuts the scan where its points leap, and keeps the pieces that are too short for walls.
std::vector<Tracker::Sighting> Tracker::sightings_in(const Sweep& scan, const Lookout& lookout) const {
    const auto is_near = [&](std::size_t beam) { return scan.has_echo(beam) && scan.ranges[beam] < 16 * width_; };
    std::vector<Sighting> sightings;
    for (std::size_t first = 0, end = 1; first < scan.ranges.size(); first = end++) {
        if (!is_near(first)) continue;
        const double leap = 0.25 * width_ + 3 * scan.sigma + 2 * scan.beam_step * scan.ranges[first];
        while (end < scan.ranges.size() && is_near(end) && std::abs(scan.ranges[end] - scan.ranges[end - 1]) < leap) {
            ++end;
        }
        const Vec centre = 0.5 * (scan.point(first) + scan.point(end - 1));
        const double radius = (scan.point(first) - centre).norm() + scan.beam_step * scan.ranges[first] / 2;
        if (end - first < 2 || radius > 2.5 * width_) continue;
        int tried = 0;
        int arrived = 0;
        for (std::size_t beam = first; beam < end; beam += 1 + (end - first) / 8, ++tried) {
            arrived += lookout.was_free(scan.point(beam), 0.2 * width_, false) ? 1 : 0;
        }
        const int is_first_cut = first == 0 || scan.ranges[first - 1] < scan.ranges[first] ? 1 : 0;
        const int is_last_cut = end == scan.ranges.size() || scan.ranges[end] < scan.ranges[end - 1] ? 1 : 0;
        const Vec across = (centre - scan.pose.at).left().unit();
        sightings.push_back(
            {scan.time, centre, radius, arrived >= 2 && 4 * arrived >= tried, (is_last_cut - is_first_cut) * across});
    }
    return sightings;
}

void Tracker::follow(const Sweep& scan, const Pose& pose, const Lookout& lookout) {
    std::vector<Track>& tracks = tracks_[scan.sensor];
    for (Sighting sighting : sightings_in(scan, lookout)) {
        sighting.centre = pose.to_outer(sighting.centre);
        sighting.hidden_side = pose.turn_out(sighting.hidden_side);
        const auto miss = [&](const Track& track) {
            return track.sightings.back().time < scan.time ? (track.centre_at(scan.time) - sighting.centre).norm()
                                                           : HUGE_VAL;
        };
        auto track = std::min_element(tracks.begin(), tracks.end(),
                                      [&](const Track& a, const Track& b) { return miss(a) < miss(b); });
        if (track == tracks.end() || miss(*track) > 0.9 * width_) track = tracks.emplace(tracks.end());
        track->add(sighting);
    }
    // One that has gone out of view coasts on for a while.
    std::erase_if(tracks, [&](const Track& track) {
        const double unseen = scan.time - track.sightings.back().time;
        const bool moved = track.last_arrival > track.sightings.back().time - 1;
        return unseen > (moved ? 2.5 : 0.25) ||
               (unseen > 0.15 && scan.sees_past(pose.to_inner(track.centre_at(scan.time)), track.radius));
    });
}

/// A sonar can tell only that something comes towards it.
std::optional<Mover> Tracker::listen(const Sweep& cone, const Pose& pose, const Lookout& lookout) {
    Approach& approach = approaches_[cone.sensor];
    if (!cone.has_echo(0) || cone.ranges[0] > 5 * width_) {
        approach = {};
        return std::nullopt;
    }
    if (cone.is_new && cone.time > approach.time) {
        const double speed =
            ((pose.to_inner(approach.echo) - cone.pose.at).norm() - cone.ranges[0]) / (cone.time - approach.time);
        const bool comes_nearer = speed > slowest_mover && speed < fastest_mover;
        approach = {pose.to_outer(cone.point(0)), cone.time, comes_nearer ? (speed + approach.speed) / 2 : 0,
                    comes_nearer ? approach.samples + 1 : 0};
    }
    const auto was_free = [&](double aside) {
        return lookout.was_free(cone.point(0, aside * cone.half_cone), 0.15 * width_, true);
    };
    if (approach.samples < 2 || !was_free(-0.8) || !was_free(0) || !was_free(0.8)) return std::nullopt;
    const double radius = 0.6 * width_;
    return Mover{cone.point(0) + radius * cone.pose.ahead, -approach.speed * cone.pose.ahead, radius};
}

std::vector<Mover> Tracker::update(double time, const Pose& pose, const std::vector<Sweep>& sweeps,
                                   const Lookout& lookout) {
    std::vector<Mover> movers;
    for (const Sweep& scan : sweeps) {
        if (!scan.is_scan()) continue;
        if (scan.is_new) follow(scan, pose, lookout);
        for (const Track& track : tracks_[scan.sensor]) {
            if (track.last_arrival > track.sightings.back().time - 4 && track.velocity.norm() > slowest_mover)
                movers.push_back({pose.to_inner(track.centre_at(time)), pose.turn_in(track.velocity), track.radius,
                                  track.last_arrival > time - 0.15});
        }
    }
    for (const Sweep& cone : sweeps) {
        const auto covers_it = [&](const Sweep& scan) {
            return scan.is_scan() && scan.beam_at(cone.pose.to_outer(Vec{width_, 0}));
        };
        if (!cone.is_cone() || std::any_of(sweeps.begin(), sweeps.end(), covers_it)) continue;
        if (const std::optional<Mover> mover = listen(cone, pose, lookout)) movers.push_back(*mover);
    }
    return movers;
}

}  // namespace simrob::navigation
