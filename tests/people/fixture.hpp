// Scenarios with people, for the tests of actors/.
#pragma once

#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {

/// A wall 2 m high, as an item of a flow list.
inline std::string wall(double west, double south, double east, double north) {
    return fmt::format("{{box: [{}, {}, 2], at: [{}, {}, 1]}}, ", east - west, north - south, (west + east) / 2,
                       (south + north) / 2);
}

inline std::string among(const std::string& objects) {
    return "\nworld: {objects: [" + objects + "]}\n";
}

class Play {
public:
    explicit Play(const std::string& yaml, std::uint64_t seed = 1)
        : episode(load(yaml + "\nduration: 48h\ncontrol_rate: 10\nphysics: {step: 0.1}", seed)),
          now(episode.snapshot().population) {}

    Play& run(double seconds, const std::function<void()>& each_tick = {}) {
        for (const double end = episode.time() + seconds - 1e-6; episode.time() < end;) {
            episode.advance();
            now = episode.snapshot().population;
            if (each_tick) each_tick();
        }
        return *this;
    }

    const PersonState& person(std::size_t index = 0) const { return now.people.at(index); }
    Vec2 at(std::size_t index = 0) const { return person(index).position.head<2>(); }
    std::string place_of(std::size_t index = 0) const {
        const PlaceId place = person(index).place;
        return place != no_place ? episode.scenario().world.population.places[place].name : "";
    }
    std::string mood_of(std::size_t index = 0) const {
        return episode.scenario().world.population.moods[person(index).mood];
    }
    /// In order, of those who have arrived.
    std::vector<double> arrivals() const {
        std::vector<double> times;
        for (const PersonState& one : now.people) {
            if (one.arrived_at) times.push_back(*one.arrived_at);
        }
        std::ranges::sort(times);
        return times;
    }

    Episode episode;
    PopulationState now;
};

}  // namespace simrob::host::test
