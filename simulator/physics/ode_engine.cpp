// Rigid bodies in ODE: mass, suspension, torque limits, tyre slip and pushing.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/ode_limb.hpp"
#include "physics/ode_wheels.hpp"
#include "physics/placement.hpp"
#include "physics/substeps.hpp"

namespace simrob {
namespace {

/// What the engine keeps of a mover from step to step, beyond what the arena has.
struct Memory {
    std::vector<OdeWheels> wheels;
    std::vector<OdeLimb> limbs;
    Pose resting_at;  ///< it has stayed near this for `time_at_rest`
    double time_at_rest = 0;
    bool trembles = false;   ///< its last step was not solved exactly
    double group_speed = 0;  ///< the top speed among those that were near it
};

/// Takes one group of movers after another through a step.
class alignas(cache_line) Stepper {
public:
    /// `memories` are as Arena::movers.
    Stepper(Arena& arena, const Neighbours& neighbours, std::vector<Memory>& memories, const PushedPeople& pushed)
        : arena_(arena),
          step_(arena.scenario.step),
          memories_(memories),
          pushed_(pushed),
          collider_(arena, neighbours, Collider::Pairs::once),
          world_(arena) {}

    /// Returns the people who were near, where the group has left them.
    const std::vector<PersonBody>& step(Neighbours::Movers group, double time) {
        people_.clear();
        if (sleeps(group)) return people_;
        gather_people(arena_, group, people_);
        pushed_.recall(people_);
        for (const std::size_t mover : group) {
            if (is_robot(mover)) vehicle_of(mover).follow_target(time, step_);
        }
        for (double left = step_; left > 0;) {
            const Substep substep = next_substep(arena_, group, left);
            take_substep(group, substep, time + (step_ - left));
            left -= substep.duration;
        }
        return people_;
    }

    /// Lets the springs of a robot on uneven ground find their rest before time starts. Nothing else moves.
    void settle(std::size_t mover) {
        constexpr double settling_time = 2;     // s
        constexpr double most_settling = 0.02;  // m; one that goes farther is sliding, which is part of the run
        Vehicle& vehicle = vehicle_of(mover);
        for (int steps = 0; steps * step_ < settling_time && vehicle.distance <= most_settling; ++steps) {
            solve({&mover, 1}, step_, 0);
            follow_body(mover, 0);
        }
        vehicle.halt();
        vehicle.speed = vehicle.turn_rate = vehicle.distance = 0;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.angle = wheel.spin = 0;
        }
    }

private:
    /// A contact of a robot's hull across a gap. It is a touch if the step puts force on it.
    struct Approach {
        Vehicle* robot;
        Contact contact;
        const dJointFeedback* force;
    };

    bool is_robot(std::size_t mover) const { return mover >= arena_.props.size(); }
    bool is_guided(std::size_t mover) const { return !is_robot(mover) && arena_.props[mover].mass.mass == infinity; }
    Vehicle& vehicle_of(std::size_t mover) { return arena_.vehicles[mover - arena_.props.size()]; }

    /// Loose objects that have all come to rest stay so, until something else joins their group.
    bool sleeps(Neighbours::Movers group) {
        constexpr double falling_asleep = 0.5;  // s
        bool all_still = true;
        double least_rest = infinity;
        for (const std::size_t index : group) {
            const Mover& mover = *arena_.movers[index];
            Memory& memory = memories_[index];
            const double shift = (mover.pose.position - memory.resting_at.position).norm() +
                                 mover.radius * (mover.pose.rotation - memory.resting_at.rotation).norm();
            const double play = memory.trembles ? 1e-3 : 2e-5;  // m
            all_still = all_still && !is_robot(index) && !is_guided(index) && shift < play;
            least_rest = std::min(least_rest, memory.time_at_rest);
        }
        const bool is_asleep = all_still && least_rest > falling_asleep;
        for (const std::size_t index : group) {
            Memory& memory = memories_[index];
            memory.time_at_rest = all_still ? memory.time_at_rest + step_ : 0;
            if (!all_still) memory.resting_at = arena_.movers[index]->pose;
            if (!is_asleep) continue;
            arena_.movers[index]->motion = {};
            memory.group_speed = 0;
        }
        return is_asleep;
    }

    /// Leaves what robots have run into in `touches_` and `pressed_`.
    void solve(Neighbours::Movers group, double duration, double time) {
        const bool has_guided = std::ranges::any_of(group, [&](std::size_t mover) { return is_guided(mover); });
        int attempt = 0;
        do {
            world_.take(group, people_, duration, attempt++);
            touches_.clear();
            pressed_.clear();
            for (const std::size_t mover : group) {
                const double push = is_robot(mover) && !has_guided ? 0 : memories_[mover].group_speed * duration;
                join(mover, {duration, push, people_}, time);
                for (const Contact& contact : struck_) {
                    touches_.emplace_back(&vehicle_of(mover), contact);
                }
            }
        } while (!world_.step());
    }

    void take_substep(Neighbours::Movers group, const Substep& substep, double time) {
        const double duration = substep.duration;
        const bool is_alone = group.size() == 1 && people_.empty();
        for (const std::size_t mover : group) {
            if (is_guided(mover)) arena_.aim_guided(arena_.props[mover], time, duration);
            memories_[mover].group_speed = is_alone ? 0 : substep.top_speed;
        }
        if (is_alone && is_guided(group.front())) {
            Mover& prop = arena_.props[group.front()];
            prop.pose.position = *arena_.guided_position(prop, time + duration);
            return;
        }

        solve(group, duration, time);
        for (const auto& [robot, contact] : touches_) {
            arena_.note_touch(*robot, contact, time);
        }
        for (const auto& [robot, contact, force] : pressed_) {
            if (Vec3(force->f1).dot(contact.normal) > 0) arena_.note_touch(*robot, contact, time);
        }
        for (const std::size_t mover : group) {
            follow_body(mover, time);
            memories_[mover].trembles = !world_.was_exact();
        }
        for (PersonBody& person : people_) {
            person.solid.pose.position = world_.pose_of({person.id}).position;
        }
    }

    /// People step over low objects, and do not hold down a guided one that is under their feet.
    bool is_left_to_person(std::size_t mover, const Contact& contact) const {
        constexpr double deepest = 0.02;  // m
        return contact.other >= arena_.person_id(0) && !is_robot(mover) &&
               (contact.depth > deepest || (is_guided(mover) && contact.normal.z() < -0.5));
    }

    /// Leaves what a robot has run into in `struck_`.
    void join(std::size_t mover, const Lookahead& lookahead, double time) {
        const Mover& self = *arena_.movers[mover];
        collider_.look_at(mover, lookahead);
        struck_.clear();
        const std::span<const Contact> contacts = collider_.hull_contacts();
        for (const Contact& contact : contacts) {
            if (!world_.may_close({self.id}, contact, lookahead.allowance()) || is_left_to_person(mover, contact))
                continue;
            if (is_guided(mover) && contact.other < self.id && arena_.scenario.world.objects[contact.other].mass == 0)
                continue;
            dJointID joint =
                world_.join_rigidly({self.id}, contact, std::min(self.friction, arena_.friction_at(contact)));
            if (!is_robot(mover) || (joint == nullptr && !world_.moves(contact.other))) continue;
            if (contact.depth >= 0) {
                struck_.push_back(contact);
            } else if (joint != nullptr) {
                pressed_.push_back({&vehicle_of(mover), contact, &world_.measure(joint)});
            }
        }
        const bool is_overturned = self.pose.rotation(2, 2) < 0.5;
        if (self.mass.mass < infinity && (!is_robot(mover) || is_overturned)) resist_rolling(self, contacts);
        for (OdeLimb& limb : memories_[mover].limbs) {
            limb.join(world_, collider_, lookahead.allowance(), time);
        }
        for (OdeWheels& wheels : memories_[mover].wheels) {
            wheels.join(world_, arena_, collider_, struck_);
        }
    }

    /// Without it a ball would roll for ever.
    void resist_rolling(const Mover& mover, std::span<const Contact> contacts) {
        constexpr double rolling_resistance = 0.01;  // of its weight
        const auto touches = [](const Contact& contact) { return contact.depth > -seam_height; };
        const auto may_roll = [](const HullPart& part) { return part.mesh || part.shape.kind != Shape::Kind::box; };
        const auto round = std::ranges::find_if(mover.hull, may_roll);
        if (round == mover.hull.end() || std::ranges::none_of(contacts, touches)) return;
        const double lever = round->mesh ? round->shape.half_size.minCoeff() : round->shape.radius();
        world_.resist_turning(mover.id, rolling_resistance * lever * mover.mass.mass * gravity);
    }

    /// One that was held back goes on later from where it got to.
    void follow_guided(Mover& prop, double time) {
        const double duration = world_.step_size();
        const Vec3 wanted = *arena_.guided_position(prop, time + duration) - prop.pose.position;
        const double share = wanted.isZero(0) ? 1 : duration * prop.motion.linear.dot(wanted) / wanted.squaredNorm();
        if (share < 0.999) prop.delay(duration * (std::abs(share) > 1e-3 ? 1 - share : 1));
        prop.pose.position = *arena_.guided_position(prop, time + duration);
    }

    void follow_body(std::size_t mover, double time) {
        if (is_guided(mover)) return follow_guided(arena_.props[mover], time);
        const Pose pose = world_.pose_of({arena_.movers[mover]->id});
        if (!is_robot(mover)) {
            arena_.props[mover].pose = pose;
            return;
        }
        for (OdeWheels& wheels : memories_[mover].wheels) {
            wheels.spin(world_);
        }
        Vehicle& vehicle = vehicle_of(mover);
        vehicle.move_to(pose);
        vehicle.speed = world_.velocity_at({vehicle.id}, pose.position).dot(pose.rotation.col(0));
        vehicle.turn_rate = vehicle.motion.angular.dot(pose.rotation.col(2));
        for (OdeLimb& limb : memories_[mover].limbs) {
            limb.follow(world_, time);
        }
    }

    Arena& arena_;
    double step_;
    std::vector<Memory>& memories_;
    const PushedPeople& pushed_;
    Collider collider_;
    OdeWorld world_;
    std::vector<PersonBody> people_;
    std::vector<Contact> struck_;
    std::vector<std::pair<Vehicle*, Contact>> touches_;
    std::vector<Approach> pressed_;
};

class OdeEngine final : public Engine {
public:
    OdeEngine(Arena& arena, ThreadTeam& team, const std::vector<std::size_t>& unsettled_robots)
        : arena_(arena), team_(team), neighbours_(arena), memories_(arena.props.size()) {
        for (Vehicle& vehicle : arena.vehicles) {
            Memory& memory = memories_.emplace_back(Memory{OdeWheels::of(vehicle)});
            for (std::size_t i = 0; i < vehicle.limbs.size(); ++i) {
                memory.limbs.emplace_back(arena, vehicle, i);
            }
        }
        for (std::size_t member = 0; member < team.size(); ++member) {
            steppers_.push_back(std::make_unique<Stepper>(arena, neighbours_, memories_, pushed_));
        }
        for (const std::size_t robot : unsettled_robots) {
            steppers_.front()->settle(arena.props.size() + robot);
        }
    }

    void step(double time) override {
        find_reaches(time);
        neighbours_.find();
        people_by_group_.resize(arena_.people != nullptr ? neighbours_.group_count() : 0);
        team_.share(neighbours_.group_count(), [this, time](std::size_t group, std::size_t member) {
            start_ode();
            const std::vector<PersonBody>& people = steppers_[member]->step(neighbours_.group(group), time);
            if (arena_.people != nullptr) people_by_group_[group] = people;
        });
        if (arena_.people == nullptr) return;
        std::vector<PersonBody> all;
        for (const std::vector<PersonBody>& people : people_by_group_) {
            all.insert(all.end(), people.begin(), people.end());
        }
        pushed_.displace(arena_, all);
    }

private:
    /// Each is given twice its travel, so that it is in the group of what it will hit a step before it does. A loose
    /// object may then be thrown on at the speed of that group.
    void find_reaches(double time) {
        const double step = arena_.scenario.step;
        for (std::size_t index = 0; index < arena_.movers.size(); ++index) {
            Mover& mover = *arena_.movers[index];
            const bool is_prop = index < arena_.props.size();
            if (is_prop && mover.mass.mass == infinity) arena_.aim_guided(mover, time, step);
            const double swing = std::min(mover.motion.angular.norm() * step, 1.0) * mover.radius;
            const double speed = std::max(mover.motion.linear.norm(), is_prop ? memories_[index].group_speed : 0);
            mover.reach = 2 * (speed * step + swing) + Lookahead{step}.allowance();
        }
    }

    Arena& arena_;
    ThreadTeam& team_;
    Neighbours neighbours_;
    std::vector<Memory> memories_;
    PushedPeople pushed_;
    std::vector<std::vector<PersonBody>> people_by_group_;
    std::vector<std::unique_ptr<Stepper>> steppers_;  ///< one for each thread
};

}  // namespace

std::unique_ptr<Engine> make_ode_engine(Arena& arena, ThreadTeam& team, EngineStart start) {
    std::vector<std::size_t> unsettled;
    if (start == EngineStart::handed_over) return std::make_unique<OdeEngine>(arena, team, unsettled);
    for (std::size_t i = 0; i < arena.vehicles.size(); ++i) {
        const bool height_given = arena.scenario.robots[i].height_given;
        if (stand_on_floor(arena.vehicles[i], height_given, true, arena) == Footing::uneven) {
            unsettled.push_back(i);
        }
    }
    check_room(arena);
    return std::make_unique<OdeEngine>(arena, team, unsettled);
}

}  // namespace simrob
