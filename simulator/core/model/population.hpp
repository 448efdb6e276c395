// The places, people and smart objects of a world as onlookers know them, and their state at one instant.
// What makes them act is in script.hpp.
#pragma once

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

enum class Activity : std::uint8_t { standing, walking, waiting, queueing };

inline const char* name_of(Activity activity) {
    return std::array{"standing", "walking", "waiting", "queueing"}.at(static_cast<std::size_t>(activity));
}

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

    bool operator==(const PersonState&) const = default;
};

struct PlaceState {
    int occupants = 0;  ///< with those of the places in it
    std::optional<int> capacity;
    bool is_open = true;
    bool is_held = false;  ///< a smart object keeps people out

    bool operator==(const PlaceState&) const = default;
};

/// Each list is as Population's.
struct PopulationState {
    std::vector<PersonState> people;
    std::vector<PlaceState> places;
    std::vector<std::uint32_t> smart_objects;  ///< the state that each is in
    std::vector<std::uint32_t> firings;        ///< of each event so far
};

}  // namespace simrob::host
