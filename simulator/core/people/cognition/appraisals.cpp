// How people judge what they see: things, robots that come at them, hazards, and a scenario's events.
#include <algorithm>
#include <utility>

#include "core/people/cognition/cognition.hpp"

namespace simrob::host {
namespace {

/// How likely it looks that a robot will hit someone, from 0 to nearly 1.
double threat_of(const Obstacle& robot, const Pedestrian& self) {
    constexpr double foreseen = 4;     // s
    constexpr double near_miss = 0.4;  // m
    constexpr double harmless = 0.15;  // m/s
    if (robot.velocity.norm() < harmless) return 0;
    for (double time = 0.25; time < foreseen; time += 0.25) {
        if (robot.gap_to(self.position + self.velocity * time, time).distance < self.radius + near_miss)
            return 1 - time / foreseen;
    }
    return 0;
}

}  // namespace

void Cognition::appraise(std::size_t person, const Appraisal& appraisal) {
    if (is_on()) states_[person].feelings.appraise(appraisal, script_of(person).personality);
}

/// Unless the scenario says, the curious like a robot and the anxious dislike it.
double Cognition::liking(std::size_t person, Topic topic) const {
    const PersonScript& script = script_of(person);
    const auto given = script.character->likes.find(topic);
    if (given != script.character->likes.end()) return given->second;
    const bool is_robot = topic.kind == Topic::Kind::notable && topic.index < robots_.size();
    return is_robot ? script.personality.openness - script.personality.neuroticism : 0;
}

double Cognition::liking_for_person(std::size_t person, std::size_t other) const {
    constexpr double for_strangers = 0.6;
    const Character& character = *script_of(person).character;
    const std::string& name = world_state_.scenario().world.population.people[other].name;
    const auto by_name =
        character.likes.find(Topic::of_notable(std::ranges::find(script_.notables, name) - script_.notables.begin()));
    if (by_name != character.likes.end()) return by_name->second;
    const auto by_profile = character.likes_profiles.find(script_of(other).profile.value_or(most_profiles));
    return by_profile != character.likes_profiles.end() ? by_profile->second : for_strangers;
}

void Cognition::shrink_from(std::size_t person, const Vec3& focus, double time) {
    constexpr double overwhelming = 0.55;
    constexpr double pause = 5;  // s
    CognitiveState& self = states_[person];
    if (std::max(self.feelings[Emotion::fear], self.feelings[Emotion::hate]) < overwhelming ||
        time < self.retreated_at + pause)
        return;
    self.retreated_at = time;
    self.impulse = {false, focus};
}

void Cognition::appraise_thing(std::size_t person, const Memory::Entry& seen, const Sight& sight, double time) {
    constexpr double fascinating = 0.5;
    constexpr double too_near = 3;  // m
    CognitiveState& self = states_[person];
    const double distance = (seen.position - sight.eye()).head<2>().norm();
    const double nearness = std::clamp(1 - distance / sight.range(), 0.05, 0.95);
    if (seen.topic.kind == Topic::Kind::hazard) return appraise(person, {.desirability = -1, .likelihood = nearness});
    const double appeal = liking(person, seen.topic) * nearness;
    if (appeal == 0) return;
    appraise(person, {.appeal = appeal});
    if (seen.topic.kind == Topic::Kind::place) return;
    if (appeal < 0 && distance < too_near) shrink_from(person, seen.position, time);
    if (appeal < 0 || self.feelings[Emotion::love] < fascinating) return;
    // It draws them once, until they have forgotten that.
    double& admired_at = self.admired_at.try_emplace(seen.topic, -infinity).first->second;
    if (time < admired_at + script_of(person).character->memory) return;
    admired_at = time;
    self.impulse = {true, seen.position};
}

void Cognition::appraise_robots(std::size_t person, double time) {
    CognitiveState& self = states_[person];
    const Pedestrian& body = crowd_.seen(person);
    const std::optional<std::size_t> earlier = std::exchange(self.threat, std::nullopt);
    for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
        const Obstacle& seen = *robots_[robot];
        const bool is_in_play =
            has_in_sight(person, Topic::of_notable(robot)) && seen.is_level_with(crowd_[person].spot.position, 2);
        const double likelihood = is_in_play ? threat_of(seen, body) : 0;
        if (likelihood == 0) continue;
        const double harm = std::min(0.2 + 0.3 * seen.velocity.norm() + 0.2 * seen.half_size.norm(), 1.0);
        appraise(person, {.desirability = -harm, .likelihood = likelihood});
        self.threat = robot;
        shrink_from(person, {seen.centre.x(), seen.centre.y(), seen.bottom}, time);
    }
    if (!earlier || self.threat || std::ranges::count(touched_, person) > 0) return;
    // While it is still about and moving, their fear only fades.
    const Obstacle& robot = *robots_[*earlier];
    constexpr double about = 4;  // m
    const bool is_about = robot.gap_to(body.position).distance < about;
    if (is_about && !robot.stands_still()) {
        self.threat = earlier;
        return;
    }
    appraise(person, {.desirability = -1, .likelihood = 0});
    if (is_about) appraise(person, {.desirability = 0.3, .praiseworthiness = 0.4});  // it has stopped for them
}

void Cognition::appraise_touches(std::size_t person, const Sight& sight) {
    constexpr Appraisal bump{.desirability = -0.6, .praiseworthiness = -0.8};
    for (const std::size_t victim : touched_) {
        Appraisal judged = bump;
        if (victim != person) {
            if (!sight.sees(crowd_[victim].spot.position + Vec3(0, 0, 1))) continue;
            judged.other_liked = liking_for_person(person, victim);
            judged.praiseworthiness /= 2;
        }
        appraise(person, judged);
    }
}

void Cognition::appraise_surroundings(std::size_t person, const Sight& sight, double time) {
    for (const Memory::Entry& entry : states_[person].memory.entries()) {
        if (has_in_sight(person, entry.topic)) appraise_thing(person, entry, sight, time);
    }
    appraise_touches(person, sight);
    appraise_robots(person, time);
}

void Cognition::witness(const Occurrence& occurrence, std::span<const std::size_t> witnesses,
                        std::optional<std::size_t> subject) {
    std::optional<Vec3> at = occurrence.at;
    if (!at && subject) at = crowd_[*subject].spot.position;
    for (const std::size_t person : witnesses) {
        const bool is_subject = person == subject;
        if (crowd_[person].is_lost() || (at && !is_subject && !sight_of(person).is_in_view(*at + Vec3(0, 0, 1))))
            continue;
        const auto desirability_for = [&](std::size_t whom) {
            const std::optional<std::size_t> profile = script_of(whom).profile;
            return occurrence.desirability[profile ? *profile + 1 : 0];
        };
        Appraisal appraisal{desirability_for(person), occurrence.likelihood, std::nullopt, occurrence.praiseworthiness,
                            is_subject};
        if (occurrence.befalls_subject && subject && !is_subject) {
            appraisal.desirability = desirability_for(*subject);
            appraisal.other_liked = liking_for_person(person, *subject);
        }
        appraise(person, appraisal);
        if (at && !is_subject && appraisal.desirability < 0) shrink_from(person, *at, states_[person].looked_at);
    }
}

}  // namespace simrob::host
