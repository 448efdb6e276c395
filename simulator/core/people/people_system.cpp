#include "core/people/people_system.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/people/agents.hpp"
#include "core/people/encounters.hpp"

namespace simrob::host {
namespace {

bool looks_at_world(const Conditions& conditions) {
    return std::ranges::any_of(conditions, [](const Condition& one) { return one.kind != Condition::Kind::time; });
}

bool looks_at_world(const Route& route) {
    return std::ranges::any_of(route, [](const Step& step) {
        return looks_at_world(step.until) ||
               std::ranges::any_of(step.branches, [](const Route& branch) { return looks_at_world(branch); });
    });
}

bool looks_at_world(const std::vector<Action>& actions) {
    return std::ranges::any_of(actions, [](const Action& action) { return looks_at_world(action.route); });
}

bool looks_at_world(const SmartObjectScript::State& state) {
    return looks_at_world(state.then) || std::ranges::any_of(state.next, [](const auto& next) {
               return looks_at_world(next.when) || looks_at_world(next.unless);
           });
}

/// If it does not, nobody needs a snapshot at each decision.
bool looks_at_world(const Script& script) {
    using std::ranges::any_of;
    const auto looks = [](const auto& part) { return looks_at_world(part); };
    return any_of(script.people, looks, &PersonScript::route) || any_of(script.beacons, looks, &Beacon::role) ||
           any_of(script.events, looks, &Event::when) || any_of(script.events, looks, &Event::then) ||
           any_of(script.smart_objects,
                  [&](const SmartObjectScript& smart_object) { return any_of(smart_object.states, looks); });
}

std::vector<const RobotModel*> pointers_to(std::span<const RobotModel> robots) {
    std::vector<const RobotModel*> pointers(robots.size());
    std::ranges::transform(robots, pointers.begin(), [](const RobotModel& robot) { return &robot; });
    return pointers;
}

class ScriptedPeople final : public PeopleSystem {
public:
    ScriptedPeople(WorldState& world_state, std::span<const RobotModel> robots)
        : world_state_(world_state),
          script_(*world_state.scenario.script),
          population_(world_state.scenario.world.population),
          robots_(robots),
          robot_pointers_(pointers_to(robots)),
          is_watchful_(looks_at_world(script_)),
          seen_{.robots = std::vector<RobotSnapshot>(robots.size())},
          situation_{world_state.scenario.world, robot_pointers_, seen_},
          access_(population_.places, population_.clock),
          smart_objects_(world_state, access_),
          rules_(script_.events) {
        for (PlaceId place = 0; place < script_.places.size(); ++place) {
            if (const std::optional<bool> is_open = script_.places[place].is_open) access_.set_open(place, *is_open);
        }
        if (!population_.people.empty()) agents_.emplace(world_state, situation_, access_, smart_objects_);
    }

    void advance_to(double time) override {
        time_ = time;
        for (; decision_time() <= time + time_tolerance; ++decisions_) {
            decide(decision_time());
        }
        if (agents_) watch_encounters(world_state_, agents_->crowd(), time);
    }

    void hear(std::size_t robot, const std::string& state) override { seen_.robots[robot].report.state = state; }

    void intervene(const Intervention& intervention) override {
        std::visit([this](const auto& kind) { carry_out(kind); }, intervention);
    }

    void follow_world() override {
        smart_objects_.move_objects_again(time_);
        if (agents_) agents_->note_new_geometry();
    }

    void collect(const Vec3& centre, double radius, std::vector<OwnedShape>& found) const override {
        if (!agents_) return;
        const Crowd& crowd = agents_->crowd();
        const double reach = radius + crowd.reach();
        crowd.grid().around(centre.head<2>(), reach, [&](const Pedestrian& one) {
            if ((one.position - centre.head<2>()).squaredNorm() > reach * reach) return;
            const Person& person = population_.people[one.person];
            const Pose pose{crowd.position_at(one.person, time_) + Vec3(0, 0, person.height / 2)};
            found.push_back(
                {{Shape::cylinder(person.radius, person.height), pose}, world_state_.person_id(one.person)});
        });
    }

    Vec2 displace(EntityId person, const Vec2& offset) override {
        return agents_->crowd().displace(person - world_state_.person_id(0), offset);
    }

    PopulationState state() const override {
        PopulationState state{{}, access_.states(), smart_objects_.states(), rules_.firings()};
        if (agents_) agents_->describe(state.people, time_);
        return state;
    }

    std::uint64_t hash() const override { return agents_ ? agents_->crowd().hash() : 0; }

private:
    double decision_time() const { return static_cast<double>(decisions_) / (1 / decision_period); }

    void look_around() {
        seen_.objects.clear();
        for (const Object& object : world_state_.scenario.world.objects) {
            seen_.objects.push_back(object.geom.pose);
        }
        for (const MovingBody& moving_object : world_state_.objects) {
            seen_.objects[moving_object.id] = moving_object.pose;
        }
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            seen_.robots[i].links = {world_state_.vehicles[i].pose};
            seen_.robots[i].last_touch = world_state_.vehicles[i].last_touch();
        }
        seen_.population.smart_objects = smart_objects_.states();
        if (agents_) agents_->describe(seen_.population.people, seen_.time);
    }

    void decide(double time) {
        seen_.time = time;
        if (is_watchful_) look_around();
        due_actions_.clear();
        smart_objects_.advance(situation_, due_actions_);
        rules_.advance(situation_, due_actions_);
        for (const DueActions& due : due_actions_) {
            for (const Action& action : *due.actions) {
                perform(action, due.subjects);
            }
        }
        const bool has_any_closed = access_.keep_hours(population_.clock + time + time_tolerance);
        if (!agents_) return;
        if (has_any_closed) agents_->wake_all();
        agents_->step(time);
    }

    void perform(const Action& action, const std::vector<std::size_t>& subjects) {
        using Kind = Action::Kind;
        for (const PlaceId place : action.places) {
            access_.set_open(place, action.kind == Kind::open);
        }
        if (action.kind == Kind::state) smart_objects_.set_state(action.target, action.value, seen_.time);
        if (action.kind == Kind::fire) rules_.fire(action.target, subjects);
        if (!agents_) return;
        if (action.kind == Kind::call) agents_->call(script_.beacons[action.target]);
        for (const std::size_t person : action.people ? *action.people : subjects) {
            if (action.kind == Kind::send) agents_->mind(person).send(action.route);
            if (action.kind == Kind::mood) agents_->mind(person).set_mood(action.value);
        }
    }

    void carry_out(const intervention::Fire& fire) { rules_.fire(fire.event, {}); }
    void carry_out(const intervention::SetOpen& set) { access_.set_open(set.place, set.is_open); }
    void carry_out(const intervention::SetCapacity& set) { access_.set_capacity(set.place, set.capacity); }
    void carry_out(const intervention::SetState& set) { smart_objects_.set_state(set.smart_object, set.state, time_); }
    void carry_out(const intervention::Guide& guide) {
        if (!agents_) return;
        if (!guide.to) return agents_->mind(guide.person).release();
        if (agents_->mind(guide.person).guide_to(*guide.to)) return;
        throw InputError({}, fmt::format("{} cannot get there; choose open floor that they may use",
                                         population_.people[guide.person].name));
    }

    WorldState& world_state_;
    const Script& script_;
    const Population& population_;
    std::span<const RobotModel> robots_;
    std::vector<const RobotModel*> robot_pointers_;
    bool is_watchful_;
    Snapshot seen_;  ///< as much of the last decision's as conditions ask about
    Situation situation_;
    PlaceAccess access_;
    SmartObjects smart_objects_;
    Rules rules_;
    std::optional<Agents> agents_;
    std::vector<DueActions> due_actions_;
    std::uint64_t decisions_ = 0;
    double time_ = 0;
};

}  // namespace

std::unique_ptr<PeopleSystem> make_people_system(WorldState& world_state, std::span<const RobotModel> robots) {
    return std::make_unique<ScriptedPeople>(world_state, robots);
}

}  // namespace simrob::host
