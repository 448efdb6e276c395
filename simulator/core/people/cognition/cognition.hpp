// What each person knows and feels. In a scenario without perception they know all, and feel nothing.
#pragma once

#include "core/people/cognition/feelings.hpp"
#include "core/people/cognition/perception.hpp"

namespace simrob::host {

/// What a strong emotion makes someone do: go and look at something, or back away from it.
struct Impulse {
    bool approaches = false;
    Vec3 focus = Vec3::Zero();
};

struct CognitiveState {
    Memory memory;
    Feelings feelings;
    std::vector<Topic> seeks;
    bool is_alert = false;  ///< they look all round
    double looked_at = -infinity;

    std::optional<std::size_t> threat;  ///< a robot that was about to hit them
    std::optional<Impulse> impulse;     ///< until their mind has taken it
    std::map<Topic, double> admired_at;
    double retreated_at = -infinity;
};

class Cognition {
public:
    /// It starts `states`, if they have not been. All must outlive it.
    Cognition(std::vector<CognitiveState>& states, const WorldState& world_state, const Crowd& crowd,
              const PlaceAccess& access, const Hazards& hazards);

    bool is_on() const { return !states_.empty(); }
    /// Only if it is on.
    CognitiveState& operator[](std::size_t person) { return states_[person]; }
    const CognitiveState& operator[](std::size_t person) const { return states_[person]; }
    const Perception& perception() const { return perception_; }
    std::span<const std::size_t> leaders() const { return leaders_; }
    Sight sight_of(std::size_t person) const;

    bool knows(std::size_t person, PlaceId place) const;
    bool believes_shut(std::size_t person, PlaceId place) const;
    /// Null if they know nothing of it.
    const Memory::Entry* recall(std::size_t person, Topic topic) const;
    bool has_in_sight(std::size_t person, Topic topic) const;

    struct Look {
        std::uint32_t person = 0;
        News news;
    };
    /// Each looks, listens and appraises twice a second. Returns those whose turn it was.
    std::span<const Look> advance(double time);
    /// A place keeps them out.
    void turn_away(std::size_t person, PlaceId place, double time);

    // In appraisals.cpp.
    void appraise(std::size_t person, const Appraisal& appraisal);
    /// `subject` set it off.
    void witness(const Occurrence& occurrence, std::span<const std::size_t> witnesses,
                 std::optional<std::size_t> subject);

    std::vector<Awareness> describe() const;

private:
    const PersonScript& script_of(std::size_t person) const { return script_.people[person]; }
    std::string name_of(Topic topic) const;
    void take_turn(Look& look, double time);
    void listen(std::size_t person, const Sight& sight, double time, News& news);

    // In appraisals.cpp.
    double liking(std::size_t person, Topic topic) const;
    double liking_for_person(std::size_t person, std::size_t other) const;
    void appraise_surroundings(std::size_t person, const Sight& sight, double time);
    void appraise_thing(std::size_t person, const Memory::Entry& seen, const Sight& sight, double time);
    void appraise_robots(std::size_t person, double time);
    void appraise_touches(std::size_t person, const Sight& sight);
    void shrink_from(std::size_t person, const Vec3& focus, double time);

    std::vector<CognitiveState>& states_;
    const WorldState& world_state_;
    const Script& script_;
    const Crowd& crowd_;
    Perception perception_;
    std::vector<std::size_t> leaders_;
    std::vector<const Obstacle*> robots_;
    std::vector<std::size_t> touched_;  ///< by a robot, since everyone's last turn
    std::vector<Look> looks_;
};

}  // namespace simrob::host
