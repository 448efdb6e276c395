// Scenarios with people.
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

    /// Returns the time at which it came true, or infinity if it had not after `most` seconds.
    double run_until(const std::function<bool()>& holds, double most, const std::function<void()>& each_tick = {}) {
        for (const double end = episode.time() + most; !holds();) {
            if (episode.time() > end) return infinity;
            run(0.1, each_tick);
        }
        return episode.time();
    }
    double time_of_arrival(std::size_t index, double most, const std::function<void()>& each_tick = {}) {
        return run_until([&] { return person(index).arrived_at.has_value(); }, most, each_tick);
    }

    double feeling(Emotion emotion, std::size_t index = 0) const {
        return now.minds.at(index).emotions.at(static_cast<std::size_t>(emotion));
    }
    std::optional<Awareness::Recollection> memory_of(const std::string& name, std::size_t index = 0) const {
        const auto& memories = now.minds.at(index).memories;
        const auto found = std::ranges::find(memories, name, &Awareness::Recollection::name);
        return found != memories.end() ? std::optional(*found) : std::nullopt;
    }
    Pose pose_of(const std::string& object) const {
        const std::vector<Object>& objects = episode.scenario().world.objects;
        return episode.state().world.pose_of_object(
            static_cast<EntityId>(std::ranges::find(objects, object, &Object::name) - objects.begin()));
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
