// What one person is about: the steps that they were told to take, or else their leader, or else their day.
#pragma once

#include "core/people/cognition/exploration.hpp"
#include "core/people/evacuation/evacuation.hpp"
#include "core/people/path_planner.hpp"
#include "core/people/queue_lines.hpp"
#include "core/people/routine.hpp"
#include "core/people/rules.hpp"
#include "core/people/smart_objects.hpp"

namespace simrob::host {

inline constexpr std::size_t no_role = SIZE_MAX;

struct MindState {
    MindState(const Scenario& scenario, std::size_t person);

    RandomStream chance;
    std::size_t mood = 0;
    bool is_guided = false;
    std::vector<std::size_t> followers;
    PlaceId bound_for = no_place;
    double next_detour = 0;

    std::vector<const Step*> steps;    ///< the next is the last
    std::size_t role_depth = no_role;  ///< how many of them lie under a role's
    bool has_begun_step = false;
    double step_ends = 0;
    std::vector<PlaceId> tried;
    std::optional<std::size_t> rank;  ///< in a queue
    bool is_on_own_route = false;
    std::optional<double> arrived_at;

    std::optional<Routine> routine;
    Plan plan;
    bool is_placed = false;  ///< they are at their spot for the plan, or on their way to it
    bool has_arrived = false;
    bool is_on_errand = false;       ///< their steps are what the plan's place has visitors do
    bool is_group_shut_out = false;  ///< they got in, and a follower did not

    std::optional<Exploration> search;
    Vec3 focus = Vec3::Zero();  ///< of a reaction, or where they expect to find something

    enum class Stage : std::uint8_t { unaware, leaving, out };
    Stage evacuation = Stage::unaware;
    std::optional<std::size_t> guide;  ///< whom they follow out
    bool is_desperate = false;         ///< a dependant whom a hazard has made go alone
    double next_review = 0;            ///< of their exit
};

/// All that minds share. It must outlive them.
struct AgentContext {
    const Scenario& scenario;
    const Situation& situation;  ///< its time is always the present; the rest only if the script has conditions
    const PlaceAccess& access;
    const Rules& rules;
    SmartObjects& smart_objects;
    QueueLayouts& queues;
    Walkable& surface;
    Crowd& crowd;
    PathPlanner& planner;
    Cognition& cognition;
    const Hazards& hazards;
    Evacuation* evacuation;  ///< null without one
    std::vector<MindState>& minds;
    std::vector<double>& wake_times;  ///< at which each next thinks, unless there is news for them before
};

/// It acts on one person's state, and costs nothing to make.
class Mind {
public:
    Mind(const AgentContext& context, std::size_t person)
        : context_(&context),
          script_(&context.scenario.script->people[person]),
          person_(person),
          self_(context.minds[person]) {}

    /// Once, at time 0.
    void start();

    void add_follower(std::size_t follower);
    void remove_follower(std::size_t follower);
    void think();
    void wake() const { wake_in(0); }
    /// Call after each of their looks.
    void heed(const News& news);

    /// In place of all the steps that they had.
    void send(const Route& route);
    /// They then take up what they were doing.
    void play(const Route& role);
    /// The same, but a beacon may still pick them.
    void interrupt(const Route& route);
    /// Whether a beacon may pick them.
    bool is_free() const {
        return !self_.is_guided && self_.role_depth == no_role && !script_->leader && !is_evacuating();
    }
    void set_mood(std::size_t mood);
    /// False, and nothing changes, if there is no way.
    bool guide_to(const Vec3& point);
    void release();
    /// The world has changed, and they set out anew for whatever they were after.
    void start_over();

    void describe(PersonState& state) const;

private:
    Walker& body() const { return context_->crowd[person_]; }
    double now() const { return context_->situation.now.time; }
    double clock() const { return context_->scenario.world.population.clock + now() + time_tolerance; }
    void wake_in(double seconds) const;
    void push(const Route& route);
    void drop_steps();
    bool is_evacuating() const { return self_.evacuation != MindState::Stage::unaware; }
    void set_out(PlaceId place);
    void update_pace() const;
    /// Whether a place has turned them away, and not just held them up.
    bool is_turned_away();

    // In mind_steps.cpp. Each says whether it has finished.
    bool take_steps();
    bool pursue(const Step& step);
    bool go(const Destination& destination, bool is_beginning);
    bool use(std::size_t smart_object, bool is_beginning);
    bool react(bool approaches, bool is_beginning);

    // In mind_search.cpp.
    /// Those that they know of and do not think shut. If there are none, they search for the others, if there are any.
    std::vector<PlaceId> known_among(std::span<const PlaceId> places);
    void search_for(std::vector<Topic> topics);
    void stop_searching();
    bool find(std::size_t notable, bool is_beginning);
    bool knows_of_danger_at(const Vec3& feet) const;
    std::vector<dtPolyRef> known_dangers() const;

    // In mind_evacuation.cpp.
    void evacuate(Evacuation& evacuation);
    bool follows_out(Evacuation& evacuation);
    void keep_or_leave_leader(std::size_t leader, Evacuation& evacuation);
    void look_for_guide(Evacuation& evacuation);
    struct ExitRating {
        PlaceId exit = no_place;
        Spot spot;
        double time = infinity;  ///< to get out by it, as they reckon
        bool is_bad = true;      ///< shut, or the way leads through a hazard
    };
    ExitRating rate_exit(PlaceId exit, std::span<const dtPolyRef> dangers, const Evacuation* for_queues) const;
    void choose_exit(Evacuation& evacuation, std::span<const PlaceId> exits);

    // In mind_life.cpp.
    void follow(Mind leader);
    void live(Routine& routine);
    void adopt(const Plan& plan);

    const AgentContext* context_;
    const PersonScript* script_;
    std::size_t person_;
    MindState& self_;
};

}  // namespace simrob::host
