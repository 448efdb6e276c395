#include "core/people/people_system.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/people/encounters.hpp"
#include "core/people/people_state.hpp"
#include "core/people/start_checks.hpp"

namespace simrob::host {
namespace {

class ScriptedPeople final : public PeopleSystem {
public:
    ScriptedPeople(PeopleState& state, WorldState& world_state, ThreadGroup& threads)
        : state_(state),
          threads_(threads),
          world_state_(world_state),
          script_(*world_state.scenario().script),
          population_(world_state.scenario().world.population),
          robots_(pointers_to(*world_state.model->robots)),
          is_watchful_(script_.looks_at_world()),
          situation_{world_state.scenario().world, robots_, state.seen},
          smart_objects_(state.smart_objects, world_state, state.access) {
        if (state.decisions == 0) start();
        make_movers();
    }

    void advance_to(double time) override {
        state_.time = time;
        if (traffic_ && state_.decisions > 0) traffic_->turn_vehicles(1 + (time - decision_time()) / decision_period);
        for (; decision_time() <= time + time_tolerance; ++state_.decisions) {
            decide(decision_time());
        }
        if (agents_) watch_encounters(world_state_, agents_->crowd(), time);
    }

    void hear(std::size_t robot, const std::string& state) override { state_.seen.robots[robot].report.state = state; }

    void intervene(const Intervention& intervention) override {
        std::visit([this](const auto& kind) { carry_out(kind); }, intervention);
    }

    void follow_model() override {
        smart_objects_.move_objects_again(state_.time);
        list_what_moves();
        state_.is_navmesh_stale = agents_.has_value();
    }

    void collect(const Vec3& centre, double radius, std::vector<OwnedShape>& found) const override {
        if (!agents_) return;
        const Crowd& crowd = agents_->crowd();
        const double reach = radius + crowd.reach();
        crowd.grid().around(centre.head<2>(), reach, [&](const Pedestrian& one) {
            if ((one.position - centre.head<2>()).squaredNorm() > reach * reach) return;
            const Person& person = population_.people[one.person];
            const Pose pose{crowd.position_at(one.person, state_.time) + Vec3(0, 0, person.height / 2)};
            found.push_back(
                {{Shape::cylinder(person.radius, person.height), pose}, world_state_.person_id(one.person)});
        });
    }

    Vec2 displace(EntityId person, const Vec2& offset) override {
        return agents_->crowd().displace(person - world_state_.person_id(0), offset);
    }

    PopulationState state() const override {
        PopulationState state{
            {}, state_.access.states(), smart_objects_.states(), state_.rules.firings(), state_.agents.hazards.covered};
        if (agents_) agents_->describe(state.people, state_.time);
        if (evacuation() != nullptr) state.evacuation = evacuation()->report();
        return state;
    }

    std::vector<Awareness> minds() const override {
        return agents_ ? agents_->cognition().describe() : std::vector<Awareness>();
    }
    bool is_deserted() const override { return evacuation() != nullptr && evacuation()->has_emptied_the_world(); }

    std::optional<LiftStatus> lift_near(const Vec3& point, double range) const override {
        const auto nearest =
            std::ranges::min_element(lifts_, {}, [&](const Lift& lift) { return lift.distance_to(point); });
        if (nearest == lifts_.end() || nearest->distance_to(point) > range) return std::nullopt;
        return nearest->status_for(point);
    }

    void call_lift(std::size_t lift, std::size_t floor) override { lifts_[lift].call(floor); }

    std::uint64_t hash() const override { return agents_ ? agents_->crowd().hash() : 0; }

private:
    Evacuation* evacuation() const { return agents_ ? agents_->evacuation() : nullptr; }

    void list_what_moves() {
        if (!population_.people.empty() || !script_.lifts.empty() || !script_.roads.vehicles.empty())
            state_.obstacles = list_obstacles(world_state_);
    }

    void start() {
        for (const LiftScript& lift : script_.lifts) {
            check_shaft(lift, world_state_);
        }
        list_what_moves();
        smart_objects_.start();
        for (PlaceId place = 0; place < script_.places.size(); ++place) {
            if (const std::optional<bool> is_open = script_.places[place].is_open)
                state_.access.set_open(place, *is_open);
        }
    }

    void make_movers() {
        if (!population_.people.empty())
            agents_.emplace(state_.agents, Surroundings{world_state_, state_.access, state_.obstacles, threads_},
                            situation_, state_.rules, smart_objects_);
        Crowd* crowd = agents_ ? &agents_->crowd() : nullptr;
        lifts_.clear();
        for (LiftState& lift : state_.lifts) {
            lifts_.emplace_back(lift, lifts_.size(), world_state_, smart_objects_, state_.obstacles, crowd);
        }
        if (!script_.roads.vehicles.empty())
            traffic_.emplace(state_.drivers, world_state_, smart_objects_, state_.access, state_.obstacles, crowd);
    }

    void renew_navmesh() {
        try {
            state_.agents.navmesh = navmesh_for(*world_state_.model, nullptr);
        } catch (const InputError&) {
            return;  // an edit took all the floor away; ending the run here would lose it, and a restart reports it
        }
        make_movers();
        agents_->start_over();
    }

    double decision_time() const { return static_cast<double>(state_.decisions) / (1 / decision_period); }

    void look_around() {
        state_.seen.objects.clear();
        for (const Object& object : world_state_.scenario().world.objects) {
            state_.seen.objects.push_back(object.geom.pose);
        }
        for (const MovingBody& moving_object : world_state_.objects) {
            state_.seen.objects[moving_object.id] = moving_object.pose;
        }
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            state_.seen.robots[i].links = {world_state_.vehicles[i].pose};
            state_.seen.robots[i].last_touch = world_state_.vehicles[i].last_touch();
        }
        state_.seen.population.places = state_.access.states();
        state_.seen.population.smart_objects = smart_objects_.states();
        if (agents_) agents_->describe(state_.seen.population.people, state_.seen.time);
    }

    void decide(double time) {
        state_.seen.time = time;
        if (is_watchful_) look_around();
        due_actions_.clear();
        smart_objects_.advance(situation_, due_actions_);
        state_.rules.advance(situation_, due_actions_);
        for (const DueActions& due : due_actions_) {
            for (const Action& action : *due.actions) {
                perform(action, due.subjects);
            }
        }
        const bool has_any_closed = state_.access.keep_hours(population_.clock + time + time_tolerance);
        if (agents_ && has_any_closed) agents_->wake_all();
        if (std::exchange(state_.is_navmesh_stale, false)) renew_navmesh();
        for (Obstacle& thing : state_.obstacles) {
            thing.follow(world_state_.body(thing.body).pose);
        }
        for (Lift& lift : lifts_) {
            lift.advance(time, !state_.agents.evacuation.has_sounded);
        }
        if (traffic_) traffic_->advance(time);
        if (agents_) agents_->step(time);
    }

    void perform(const Action& action, const std::vector<std::size_t>& subjects) {
        using Kind = Action::Kind;
        for (const PlaceId place : action.places) {
            state_.access.set_open(place, action.kind == Kind::open);
        }
        if (action.kind == Kind::state) smart_objects_.set_state(action.target, action.value, state_.seen.time);
        if (action.kind == Kind::fire) state_.rules.fire(action.target, subjects);
        if (agents_) agents_->perform(action, subjects, state_.seen.time);
    }

    void carry_out(const intervention::Fire& fire) { state_.rules.fire(fire.event, {}); }
    void carry_out(const intervention::SetOpen& set) { state_.access.set_open(set.place, set.is_open); }
    void carry_out(const intervention::SetCapacity& set) { state_.access.set_capacity(set.place, set.capacity); }
    void carry_out(const intervention::SetState& set) {
        if (std::ranges::count(script_.lifts, set.smart_object, &LiftScript::smart_object) > 0)
            throw InputError({},
                             "a lift sets its own state; guide someone to another floor, and they will call the lift");
        smart_objects_.set_state(set.smart_object, set.state, state_.time);
    }
    void carry_out(const intervention::Guide& guide) {
        if (!agents_) return;
        if (!guide.to) return agents_->mind(guide.person).release();
        if (agents_->mind(guide.person).guide_to(*guide.to)) return;
        throw InputError({},
                         fmt::format("{} cannot get there; choose a free spot on a floor that they are allowed to use",
                                     population_.people[guide.person].name));
    }

    PeopleState& state_;
    ThreadGroup& threads_;
    WorldState& world_state_;
    const Script& script_;
    const Population& population_;
    std::vector<const RobotModel*> robots_;
    bool is_watchful_;
    Situation situation_;
    SmartObjects smart_objects_;
    std::optional<Agents> agents_;
    std::vector<Lift> lifts_;
    std::optional<Traffic> traffic_;
    std::vector<DueActions> due_actions_;
};

}  // namespace

PeopleState::PeopleState(std::shared_ptr<const Model> first)
    : first_model(std::move(first)),
      access(first_model->scenario.world.population.places, first_model->scenario.world.population.clock),
      rules(first_model->scenario.script->events),
      agents{first_model->navmesh, std::vector<double>(access.states().size(), 1)},
      lifts(first_model->scenario.script->lifts.size()),
      seen{.robots = std::vector<RobotSnapshot>(first_model->scenario.robots.size())} {}

std::shared_ptr<const Navmesh> navmesh_for(const Model& model, const Model* earlier) {
    const World& world = model.scenario.world;
    if (world.population.people.empty()) return nullptr;
    const NavmeshOrder order = order_for(model.scenario);
    const auto figures = [](const NavmeshOrder& one) {
        return std::tie(one.extent.min(), one.extent.max(), one.radius, one.height, one.links);
    };
    const auto outline = [](const Place& place) { return std::tie(place.outline, place.level, place.height); };
    const bool is_same =
        earlier != nullptr && earlier->navmesh && figures(earlier->navmesh->order) == figures(order) &&
        model.has_geometry_of(*earlier) &&
        std::ranges::equal(world.population.places, earlier->scenario.world.population.places, {}, outline, outline);
    return is_same ? earlier->navmesh : std::make_shared<const Navmesh>(build_navmesh(world, model.geometry, order));
}

std::unique_ptr<PeopleSystem> make_people_system(PeopleSlot& state, WorldState& world_state, ThreadGroup& threads) {
    if (!state) state = PeopleState(world_state.model);
    return std::make_unique<ScriptedPeople>(*state, world_state, threads);
}

}  // namespace simrob::host
