// What makes a world's people and smart objects act. Every name has been looked up: indices are as in Population.
#pragma once

#include <map>
#include <memory>

#include "core/model/condition.hpp"
#include "core/model/place.hpp"
#include "core/model/value.hpp"
#include "core/people/cognition/character.hpp"
#include "core/people/transport/transport_script.hpp"

namespace simrob::host {

/// A set of profiles. Bit 0 is for those who have none, and bit n + 1 for profile n.
using Users = std::uint16_t;
inline constexpr Users all_users = UINT16_MAX;
inline constexpr std::size_t most_profiles = 15;

/// By criterion, such as "dark".
using Criteria = std::map<std::string, double>;

/// A point, or else any one of some places.
struct Destination {
    Value written;
    std::optional<Vec3> point;
    std::vector<PlaceId> places;
};

/// Seconds, drawn anew each time.
struct Duration {
    double least = 0;
    double most = 0;
};

/// All must hold. The first says of whom.
using Conditions = std::vector<Condition>;

struct Step;
using Route = std::vector<Step>;

struct Step {
    /// Scenarios write those up to `find`. The last two are reactions to what someone feels.
    enum class Kind { go, wait, until, use, mood, one_of, find, pause, approach, retreat };

    Kind kind = Kind::go;
    Destination to;
    Duration wait;
    Conditions until;
    std::size_t index = 0;     ///< of the smart object, mood or notable; or of the event that a pause lasts for
    bool is_personal = false;  ///< those have to hold of the one who pauses
    std::vector<Route> branches;
};

struct Seat {
    Location location;
    Vec3 feet;       ///< of the person who sits on it
    double yaw = 0;  ///< the way that they face
};

/// With what it takes over from the places around it.
struct PlaceScript {
    Location location;
    Users users = all_users;
    double cost = 1;  ///< of a metre, in metres
    Criteria criteria;
    Route on_arrival;             ///< for those whose day brings them here
    std::optional<bool> is_open;  ///< from the start, whatever its hours
    std::vector<Seat> seats;
};

struct Mood {
    double pace = 1;
    std::optional<double> attention;
};

/// A part of a profile's day.
struct Engagement {
    DailySpan span;  ///< within one day
    Destination to;
    bool is_fixed = true;        ///< each person keeps to one place, and to the hour; otherwise they make random visits
    bool takes_nearest = false;  ///< of the places, and not one at random
    double chance = 1;           ///< of going, each day or each visit
    Duration stay;               ///< of a visit
    double late_after = infinity;  ///< seconds after it begins
    Destination fallback;
};

/// It grows with time, and is met by a stay in any of some places.
struct Need {
    Destination to;
    Duration every;
    Duration stay;
    DailySpan span;  ///< in which they set out for it
};

struct Profile {
    Criteria aversions;
    std::vector<Engagement> day;
    std::vector<Need> needs;
    double bedtime = 0;  ///< they are home by then
};

/// What someone does in an evacuation.
struct Conduct {
    enum class Role : std::uint8_t { none, leader, dependant };

    Role role = Role::none;
    PlaceId exit = no_place;  ///< which they take, whatever others there are
    std::optional<Duration> reaction;
    std::shared_ptr<const Route> before_leaving;
};

struct PersonScript {
    Destination start;  ///< if none is written, beside their leader
    double yaw = 0;
    double speed = 0;
    double attention = 1;  ///< the share of the time in which they heed robots
    std::optional<std::size_t> profile;
    std::optional<Destination> home;  ///< one place
    std::optional<std::size_t> leader;
    Route route;
    bool loops = false;
    bool is_guided = false;
    std::size_t mood = 0;
    bool takes_bus = false;
    std::shared_ptr<const Character> character;  ///< never null
    Personality personality;
    Conduct conduct;

    Users user() const { return profile ? static_cast<Users>(2U << *profile) : Users{1}; }
};

/// Some people, or else those of whom an event's condition holds.
using Audience = std::optional<std::vector<std::size_t>>;

struct Action {
    enum class Kind { send, pause, mood, state, open, close, call, fire, witness, alarm, start };

    Kind kind = Kind::send;
    Audience people;
    Route route;
    std::size_t target = 0;  ///< a smart object, beacon, event or hazard
    std::size_t value = 0;   ///< a mood or state
    std::vector<PlaceId> places;
    Occurrence occurrence;
};

struct Event {
    Conditions when;  ///< empty for one that is only fired
    std::vector<Action> then;
    bool once = false;
};

struct Beacon {
    Destination at;
    double within = infinity;
    std::vector<std::size_t> candidates;
    Route role;
};

struct SmartObjectScript {
    /// It is taken when all that it asks for holds.
    struct Transition {
        std::size_t to = 0;
        double after = 0;  ///< seconds in the state
        Conditions when;
        Conditions unless;
        bool needs_user = false;
    };

    struct Move {
        std::string object;
        Vec3 offset;  ///< from where the scenario puts it
    };

    struct State {
        std::vector<PlaceId> holds;
        std::vector<Move> moves;
        bool releases_user = false;
        std::vector<Action> then;
        std::vector<Transition> next;
    };

    std::vector<State> states;  ///< it starts in the first
    double speed = 0;           ///< of what it moves
    /// Where its user stands, and then the line along which the others wait. Empty if people cannot use it.
    std::vector<Destination> queue;
};

struct HazardScript {
    std::string name;
    Destination at;            ///< a point
    double starts = infinity;  ///< unless an event starts it before
    double speed = 0;          ///< at which it spreads over the floor
    double reach = 0;
    double endurance = 0;  ///< seconds in it, after which someone falls
};

struct EvacuationScript {
    Destination exits;
    std::vector<PlaceId> from;  ///< only those in one of these leave; empty for all
    Route afterwards;           ///< without it, they are gone once they are out
    double alarm = infinity;    ///< unless an event sounds it before
    Duration reaction;
    std::vector<HazardScript> hazards;
};

struct Script {
    std::vector<PlaceScript> places;
    std::vector<Profile> profiles;
    std::vector<Mood> moods;
    std::vector<PersonScript> people;
    std::vector<SmartObjectScript> smart_objects;
    std::vector<Event> events;
    std::vector<Beacon> beacons;

    bool has_perception = false;        ///< without it, people know all and feel nothing
    std::vector<std::string> notables;  ///< the robots, and then the objects and people that anyone cares about
    std::vector<Signpost> signposts;
    std::optional<EvacuationScript> evacuation;
    std::vector<LiftScript> lifts;
    RoadScript roads;

    /// Whether any condition is about more than the time. If not, nobody needs a snapshot at each decision.
    bool looks_at_world() const;
};

}  // namespace simrob::host
