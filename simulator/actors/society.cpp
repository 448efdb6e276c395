#include "actors/society.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actors/encounters.hpp"
#include "actors/folk.hpp"

namespace simrob {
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

class ScriptedSociety final : public Society {
public:
    ScriptedSociety(Arena& arena, std::span<const RobotModel> robots)
        : arena_(arena),
          script_(*arena.scenario.script),
          population_(arena.scenario.world.population),
          robots_(robots),
          robot_pointers_(pointers_to(robots)),
          is_watchful_(looks_at_world(script_)),
          seen_{.robots = std::vector<RobotSnapshot>(robots.size())},
          situation_{arena.scenario.world, robot_pointers_, seen_},
          gates_(population_.places, population_.clock),
          smart_objects_(arena, gates_),
          rules_(script_.events) {
        for (PlaceId place = 0; place < script_.places.size(); ++place) {
            if (const std::optional<bool> is_open = script_.places[place].is_open) gates_.set_open(place, *is_open);
        }
        if (!population_.people.empty()) folk_.emplace(arena, situation_, gates_, smart_objects_);
    }

    void advance_to(double time) override {
        time_ = time;
        for (; decision_time() <= time + time_tolerance; ++decisions_) {
            decide(decision_time());
        }
        if (folk_) watch_encounters(arena_, folk_->crowd(), time);
    }

    void hear(std::size_t robot, const std::string& state) override { seen_.robots[robot].report.state = state; }

    void intervene(const Intervention& intervention) override {
        std::visit([this](const auto& kind) { carry_out(kind); }, intervention);
    }

    void follow_world() override {
        smart_objects_.move_objects_again(time_);
        if (folk_) folk_->note_new_scenery();
    }

    void collect(const Vec3& centre, double radius, std::vector<OwnedShape>& found) const override {
        if (!folk_) return;
        const Crowd& crowd = folk_->crowd();
        const double reach = radius + crowd.reach();
        crowd.grid().around(centre.head<2>(), reach, [&](const Pedestrian& one) {
            if ((one.position - centre.head<2>()).squaredNorm() > reach * reach) return;
            const Person& person = population_.people[one.person];
            const Pose pose{crowd.position_at(one.person, time_) + Vec3(0, 0, person.height / 2)};
            found.push_back({{Shape::cylinder(person.radius, person.height), pose}, arena_.person_id(one.person)});
        });
    }

    Vec2 displace(EntityId person, const Vec2& offset) override {
        return folk_->crowd().displace(person - arena_.person_id(0), offset);
    }

    PopulationState state() const override {
        PopulationState state{{}, gates_.states(), smart_objects_.states(), rules_.firings()};
        if (folk_) folk_->describe(state.people, time_);
        return state;
    }

    std::uint64_t hash() const override { return folk_ ? folk_->crowd().hash() : 0; }

private:
    double decision_time() const { return static_cast<double>(decisions_) / (1 / decision_period); }

    void look_around() {
        seen_.objects.clear();
        for (const Object& object : arena_.scenario.world.objects) {
            seen_.objects.push_back(object.figure.pose);
        }
        for (const Mover& prop : arena_.props) {
            seen_.objects[prop.id] = prop.pose;
        }
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            seen_.robots[i].links = {arena_.vehicles[i].pose};
            seen_.robots[i].last_touch = arena_.vehicles[i].last_touch();
        }
        seen_.population.smart_objects = smart_objects_.states();
        if (folk_) folk_->describe(seen_.population.people, seen_.time);
    }

    void decide(double time) {
        seen_.time = time;
        if (is_watchful_) look_around();
        deeds_.clear();
        smart_objects_.advance(situation_, deeds_);
        rules_.advance(situation_, deeds_);
        for (const Deed& deed : deeds_) {
            for (const Action& action : *deed.actions) {
                perform(action, deed.subjects);
            }
        }
        const bool has_any_closed = gates_.keep_hours(population_.clock + time + time_tolerance);
        if (!folk_) return;
        if (has_any_closed) folk_->wake_all();
        folk_->step(time);
    }

    void perform(const Action& action, const std::vector<std::size_t>& subjects) {
        using Kind = Action::Kind;
        for (const PlaceId place : action.places) {
            gates_.set_open(place, action.kind == Kind::open);
        }
        if (action.kind == Kind::state) smart_objects_.set_state(action.target, action.value, seen_.time);
        if (action.kind == Kind::fire) rules_.fire(action.target, subjects);
        if (!folk_) return;
        if (action.kind == Kind::call) folk_->call(script_.beacons[action.target]);
        for (const std::size_t person : action.people ? *action.people : subjects) {
            if (action.kind == Kind::send) folk_->mind(person).send(action.route);
            if (action.kind == Kind::mood) folk_->mind(person).set_mood(action.value);
        }
    }

    void carry_out(const intervention::Fire& fire) { rules_.fire(fire.event, {}); }
    void carry_out(const intervention::SetOpen& set) { gates_.set_open(set.place, set.is_open); }
    void carry_out(const intervention::SetCapacity& set) { gates_.set_capacity(set.place, set.capacity); }
    void carry_out(const intervention::SetState& set) { smart_objects_.set_state(set.smart_object, set.state, time_); }
    void carry_out(const intervention::Guide& guide) {
        if (!folk_) return;
        if (!guide.to) return folk_->mind(guide.person).release();
        if (folk_->mind(guide.person).guide_to(*guide.to)) return;
        throw InputError({}, fmt::format("{} cannot get there; choose open floor that they may use",
                                         population_.people[guide.person].name));
    }

    Arena& arena_;
    const Script& script_;
    const Population& population_;
    std::span<const RobotModel> robots_;
    std::vector<const RobotModel*> robot_pointers_;
    bool is_watchful_;
    Snapshot seen_;  ///< as much of the last decision's as conditions ask about
    Situation situation_;
    Gates gates_;
    SmartObjects smart_objects_;
    Rules rules_;
    std::optional<Folk> folk_;
    std::vector<Deed> deeds_;
    std::uint64_t decisions_ = 0;
    double time_ = 0;
};

}  // namespace

std::unique_ptr<Society> make_society(Arena& arena, std::span<const RobotModel> robots) {
    return std::make_unique<ScriptedSociety>(arena, robots);
}

}  // namespace simrob
