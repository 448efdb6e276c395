// The places, people and smart objects of a world as onlookers know them, and their state at one instant.
// What makes them act is in script.hpp.
#pragma once

#include <algorithm>

#include "core/model/awareness.hpp"
#include "core/model/mesh.hpp"
#include "core/model/place.hpp"

namespace simrob::host {

/// Sensors see a person as an upright cylinder.
struct Person {
    std::string name;
    std::string profile;  ///< empty without one
    double radius = 0;
    double height = 0;
    Colour colour{};
};

/// A smart object.
struct SmartObject {
    struct State {
        std::string name;
        std::optional<Colour> light;
    };

    std::string name;
    Vec3 position = Vec3::Zero();  ///< where its light is
    std::vector<State> states;
};

struct Population {
    double clock = 0;  ///< the time of day at the start
    std::vector<Place> places;
    std::vector<Person> people;
    std::vector<SmartObject> smart_objects;
    std::vector<std::string> moods;
    std::vector<std::string> events;
    Bounds extent;  ///< around the places, and wherever people start or may be sent

    bool is_empty() const { return places.empty() && people.empty() && smart_objects.empty() && events.empty(); }
};

/// One who is `gone` has left the world by an exit.
enum class Activity : std::uint8_t { standing, walking, waiting, queueing, riding, searching, fallen, gone };

constexpr auto names_of(Activity /*activity*/) {
    return std::array{"standing", "walking", "waiting", "queueing", "riding", "searching", "fallen", "gone"};
}

inline const char* name_of(Activity activity) {
    return names_of(activity).at(static_cast<std::size_t>(activity));
}

/// Every seat is this high, and its middle is this far behind the feet of the person who sits on it. Metres.
inline constexpr double seat_height = 0.45;
inline constexpr double seat_setback = 0.42;

struct PersonState {
    Vec3 position = Vec3::Zero();  ///< of the feet
    double yaw = 0;
    double speed = 0;
    double distance = 0;               ///< walked so far
    std::optional<double> arrived_at;  ///< the time at which they finished their own route
    PlaceId place = no_place;          ///< the smallest that they are in
    PlaceId bound_for = no_place;      ///< where they are going or staying
    std::uint16_t mood = 0;            ///< as Population::moods
    Activity activity = Activity::standing;
    bool is_guided = false;
    std::optional<Emotion> emotion;  ///< the strongest, if it is strong enough to show
    bool is_seated = false;

    bool operator==(const PersonState&) const = default;
};

struct PlaceState {
    int occupants = 0;  ///< with those of the places in it
    std::optional<int> capacity;
    bool is_open = true;
    bool is_held = false;  ///< a smart object keeps people out

    bool operator==(const PlaceState&) const = default;
};

struct EvacuationState {
    struct Exit {
        PlaceId place = no_place;
        int people = 0;    ///< who have left by it
        double first = 0;  ///< the times at which they did
        double last = 0;

        /// People a second. It takes two to tell.
        std::optional<double> flow() const {
            return last > first ? std::optional((people - 1) / (last - first)) : std::nullopt;
        }
    };

    std::optional<double> began;  ///< with the alarm or the first hazard
    std::optional<double> ended;  ///< when the last had left, or fallen
    int inside = 0;               ///< and on their feet
    int fallen = 0;
    std::vector<Exit> exits;
};

/// A hazard covers the floor in squares of this side. Metres.
inline constexpr double hazard_cell = 0.5;

struct PopulationState {
    // Each as Population's.
    std::vector<PersonState> people;
    std::vector<PlaceState> places;
    std::vector<std::uint32_t> smart_objects;  ///< the state that each is in
    std::vector<std::uint32_t> firings;        ///< of each event so far

    std::vector<std::array<float, 3>> hazard;  ///< the middles of its cells, in the order in which it reached them
    // Recordings do not keep these.
    std::vector<Awareness> minds;  ///< of those who perceive, in their order
    std::optional<EvacuationState> evacuation;

    /// Null for one who does not perceive.
    const Awareness* mind_of(std::size_t person) const {
        const auto found = std::ranges::lower_bound(minds, person, {}, &Awareness::person);
        return found != minds.end() && found->person == person ? &*found : nullptr;
    }
};

}  // namespace simrob::host
