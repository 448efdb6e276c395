// What a scenario says of how someone perceives, remembers and feels.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/model/place.hpp"

namespace simrob::host {

/// Something that a person can know about.
struct Topic {
    enum class Kind : std::uint8_t { place, notable, hazard };

    Kind kind = Kind::place;
    std::uint32_t index = 0;  ///< a PlaceId, or as Script::notables or EvacuationScript::hazards

    static Topic of_place(PlaceId place) { return {Kind::place, place}; }
    static Topic of_notable(std::size_t index) { return {Kind::notable, static_cast<std::uint32_t>(index)}; }
    static Topic of_hazard(std::size_t index) { return {Kind::hazard, static_cast<std::uint32_t>(index)}; }
    auto operator<=>(const Topic&) const = default;
};

/// The five-factor model. Each is from 0 to 1.
struct Personality {
    double openness = 0.5;
    double conscientiousness = 0.5;
    double extraversion = 0.5;
    double agreeableness = 0.5;
    double neuroticism = 0.5;
};

/// Those of one profile share it.
struct Character {
    double sight = 15;  ///< m
    double field_of_view = 200 * degree;
    double memory = 600;    ///< s, after which they forget what they saw or were told
    double half_life = 15;  ///< s, of an emotion
    /// At the start, in order. They never forget these places. Without a list they know all places.
    std::optional<std::vector<Topic>> knows;
    // Likings, from -1 to 1.
    std::map<Topic, double> likes;
    std::map<std::size_t, double> likes_profiles;
};

/// Something that happens, as its witnesses judge it.
struct Occurrence {
    std::optional<Vec3> at;            ///< without it, where the one who set it off is; or else everywhere
    std::vector<double> desirability;  ///< from -1 to 1: for those without a profile, and then for each
    double likelihood = 1;
    double praiseworthiness = 0;   ///< of whoever set it off
    bool befalls_subject = false;  ///< and not the witnesses
};

struct Signpost {
    Pose pose;  ///< it is read from its +x
    double range = 0;
    std::vector<PlaceId> shows;
};

}  // namespace simrob::host
