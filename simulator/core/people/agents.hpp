// All of a world's people, body and mind, on the surface that they walk on.
#pragma once

#include "core/people/mind.hpp"

namespace simrob::host {

struct AgentsState {
    std::shared_ptr<const Navmesh> navmesh;  ///< the model's, until the world is changed by hand
    std::vector<double> place_costs;         ///< as the last search left them
    std::optional<CrowdState> crowd;         ///< empty until they have started
    std::vector<MindState> minds;
    std::vector<double> wake_times;
    std::vector<CognitiveState> cognition;
    HazardsState hazards;
    EvacuationRun evacuation;
    QueueLayouts queues;
};

class Agents {
public:
    /// It starts them, if `state` has not been. All must outlive it.
    Agents(AgentsState& state, const Surroundings& around, const Situation& situation, const Rules& rules,
           SmartObjects& smart_objects);
    Agents(const Agents&) = delete;
    Agents& operator=(const Agents&) = delete;
    ~Agents() = default;

    Crowd& crowd() { return crowd_; }
    const Crowd& crowd() const { return crowd_; }
    const Cognition& cognition() const { return cognition_; }
    /// Null without one.
    Evacuation* evacuation() const { return context_.evacuation; }
    Mind mind(std::size_t person) const { return {context_, person}; }

    /// Lets those think who have cause to, and decides everyone's next move.
    void step(double time);
    void wake_all() const;
    /// If it is one for people. `subjects` are those whom `them` stands for.
    void perform(const Action& action, const std::vector<std::size_t>& subjects, double time);
    /// On a navigation mesh that has been built anew.
    void start_over();

    void describe(std::vector<PersonState>& people, double time) const;

private:
    /// Gives the role to whoever is free and can be at the beacon soonest.
    void call(const Beacon& beacon);

    AgentsState& state_;
    Walkable surface_;
    Crowd crowd_;
    Hazards hazards_;
    Cognition cognition_;
    std::optional<Evacuation> evacuation_;
    PathPlanner planner_;
    AgentContext context_;
};

}  // namespace simrob::host
