// Looks up the names that a scenario's people, events and camera use. An unknown one is an error where it is written.
#pragma once

#include <set>
#include <unordered_map>

#include "core/model/scenario.hpp"
#include "core/people/script.hpp"

namespace simrob::host {

/// A list's items, or the value itself if it is no list.
std::span<const Value> one_or_many(const Value& value);

/// Whether it is a list that begins with a number.
bool is_point(const Value& value);

class Directory {
public:
    /// It knows the names that these have at the time of asking; ask for places and people once all have theirs.
    /// Both must outlive it.
    Directory(const Scenario& scenario, const std::vector<std::string>& profiles)
        : scenario_(scenario), population_(scenario.world.population), profiles_(profiles) {
        std::ranges::transform(scenario.robots, std::back_inserter(mentions.notables), &RobotEntry::name);
    }

    /// One robot, object, smart object or person.
    std::string individual(const Value& name) const;
    /// As Condition::who.
    std::string subject(const Value& name) const;
    std::string robot(const Value& name) const;
    bool has_robots() const { return !scenario_.robots.empty(); }
    /// The states that a condition can ask of `subject`. Nothing if it may be a robot, whose controller makes up its
    /// own.
    std::optional<std::vector<std::string>> states_of(const std::string& subject) const;

    std::size_t person(const Value& name) const;
    /// By name, by profile, or all `people`.
    std::vector<std::size_t> people(const Value& names) const;
    /// By name or by kind.
    std::vector<PlaceId> places(const Value& names) const;
    /// With those of the kinds that it includes. There may be none.
    std::vector<PlaceId> places_called(const std::string& name_or_kind) const;
    /// Those, or a point.
    Destination destination(const Value& value) const;

    std::size_t profile(const Value& name) const;
    std::size_t smart_object(const Value& name) const;
    std::size_t state(std::size_t smart_object, const Value& name) const;
    std::size_t mood(const Value& name) const;
    std::size_t event(const Value& name) const;
    /// A robot, object or person, which people then look out for. Gives its index in Mentions::notables.
    std::size_t notable(const Value& name) const;
    /// The places of that name or kind, all `robots`, or else one notable.
    std::vector<Topic> topics(const Value& name) const;

    /// Whether a person can be among those whom a Condition::who stands for.
    bool may_be_person(const std::string& subject) const;

    bool is_only_a_place(const std::string& name) const;

    // The names that those take.
    std::vector<std::string> individuals() const;
    std::vector<std::string> subjects() const;
    std::vector<std::string> audiences() const;
    std::vector<std::string> place_names() const;
    std::vector<std::string> smart_objects() const;
    const std::vector<std::string>& profiles() const { return profiles_; }
    const std::vector<std::string>& moods() const { return population_.moods; }
    const std::vector<std::string>& events() const { return population_.events; }

    std::vector<bool> is_usable;        ///< by people, for each smart object
    std::size_t first_lift = SIZE_MAX;  ///< among the smart objects
    std::vector<std::string> beacons;
    std::vector<std::string> hazards;
    std::map<std::string, std::set<std::string>> wider_kinds;  ///< of each kind of place that is declared
    std::vector<PlaceId> exits;

    bool has_evacuation() const { return !exits.empty(); }

    /// What the parts that have been read so far call for.
    struct Mentions {
        bool perception = false;
        bool alarm = false;
        std::set<std::size_t> hazards;
        std::vector<std::string> notables;
    };
    mutable Mentions mentions;

private:
    const Scenario& scenario_;
    const Population& population_;
    const std::vector<std::string>& profiles_;
    // A town asks the same many thousands of times.
    mutable std::unordered_map<std::string, std::vector<PlaceId>> places_by_text_;
    mutable std::unordered_map<std::string, std::size_t> people_by_name_;
};

}  // namespace simrob::host
