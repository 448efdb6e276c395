// Rigid bodies in ODE: mass, suspension, torque limits, tyre slip and pushing.
#include <algorithm>

#include "core/model/prefetch.hpp"
#include "core/physics/collider.hpp"
#include "core/physics/engine.hpp"
#include "core/physics/ode_limb.hpp"
#include "core/physics/ode_wheels.hpp"
#include "core/physics/placement.hpp"
#include "core/physics/substeps.hpp"

namespace simrob::host {
namespace {

/// What joins a robot's wheels and limbs to the rest in each step. Other bodies have none.
struct Linkage {
    std::vector<OdeWheels> wheels;
    std::vector<OdeLimb> limbs;
};

/// Takes one group of bodies after another through a step.
class alignas(cache_line) Stepper {
public:
    /// `linkages` are as WorldState::body.
    Stepper(WorldState& world_state, const Neighbours& neighbours, std::vector<Linkage>& linkages,
            const Pedestrians* crowd)
        : world_state_(world_state),
          step_(world_state.scenario().step),
          linkages_(linkages),
          crowd_(crowd),
          collider_(world_state, neighbours, Collider::Pairs::once),
          world_(world_state) {}

    /// Returns the people who were near, where the group has left them.
    const std::vector<PersonBody>& step(Neighbours::Bodies group, double time) {
        people_.clear();
        if (sleeps(group)) return people_;
        gather_people(world_state_, crowd_, group, people_);
        for (const std::size_t body : group) {
            if (is_robot(body)) vehicle_of(body).follow_target(time, step_);
        }
        for (double left = step_; left > 0;) {
            const Substep substep = next_substep(world_state_, group, left);
            take_substep(group, substep, time + (step_ - left));
            left -= substep.duration;
        }
        return people_;
    }

    /// Lets the springs of a robot on uneven ground find their rest before time starts. Nothing else moves.
    void settle(std::size_t body) {
        constexpr double settling_time = 2;     // s
        constexpr double most_settling = 0.02;  // m; one that goes farther is sliding, which is part of the run
        Vehicle& vehicle = vehicle_of(body);
        for (int steps = 0; steps * step_ < settling_time && vehicle.distance <= most_settling; ++steps) {
            solve({&body, 1}, step_, 0);
            follow_body(body, 0);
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
        std::size_t number;  ///< among the world's contacts
    };

    bool is_robot(std::size_t body) const { return body >= world_state_.objects.size(); }
    bool is_guided(std::size_t body) const {
        return !is_robot(body) && world_state_.objects[body].mass.mass == infinity;
    }
    Vehicle& vehicle_of(std::size_t body) { return world_state_.vehicles[body - world_state_.objects.size()]; }

    /// Loose objects that have all come to rest stay so, until something else joins their group.
    bool sleeps(Neighbours::Bodies group) {
        constexpr double falling_asleep = 0.5;  // s
        bool all_still = true;
        double least_rest = infinity;
        for (const std::size_t index : group) {
            const MovingBody& body = world_state_.body(index);
            Rest& rest = world_state_.body(index).rest;
            const double shift = (body.pose.position - rest.at.position).norm() +
                                 body.radius * (body.pose.rotation - rest.at.rotation).norm();
            const double play = rest.trembles ? 1e-3 : 2e-5;  // m
            all_still = all_still && !is_robot(index) && !is_guided(index) && shift < play;
            least_rest = std::min(least_rest, rest.duration);
        }
        const bool is_asleep = all_still && least_rest > falling_asleep;
        for (const std::size_t index : group) {
            Rest& rest = world_state_.body(index).rest;
            rest.duration = all_still ? rest.duration + step_ : 0;
            if (!all_still) rest.at = world_state_.body(index).pose;
            if (!is_asleep) continue;
            world_state_.body(index).motion = {};
            rest.group_speed = 0;
        }
        return is_asleep;
    }

    /// Leaves what robots have run into in `touches_` and `pressed_`.
    void solve(Neighbours::Bodies group, double duration, double time) {
        const bool has_guided = std::ranges::any_of(group, [&](std::size_t body) { return is_guided(body); });
        world_.take(group, people_, duration);
        touches_.clear();
        pressed_.clear();
        for (const std::size_t body : group) {
            const double push = is_robot(body) && !has_guided ? 0 : world_state_.body(body).rest.group_speed * duration;
            join(body, {duration, push, people_}, time);
            for (const Contact& contact : struck_) {
                touches_.emplace_back(&vehicle_of(body), contact);
            }
        }
        world_.step();
    }

    void take_substep(Neighbours::Bodies group, const Substep& substep, double time) {
        const double duration = substep.duration;
        const bool is_alone = group.size() == 1 && people_.empty();
        for (const std::size_t body : group) {
            if (is_guided(body)) world_state_.aim_guided(world_state_.objects[body], time, duration);
            world_state_.body(body).rest.group_speed = is_alone ? 0 : substep.top_speed;
        }
        if (is_alone && is_guided(group.front())) {
            MovingBody& object = world_state_.objects[group.front()];
            object.pose.position = *world_state_.guided_position(object, time + duration);
            return;
        }

        solve(group, duration, time);
        for (const auto& [robot, contact] : touches_) {
            world_state_.note_touch(*robot, contact, time);
        }
        for (const auto& [robot, contact, number] : pressed_) {
            if (world_.force_at(number).dot(contact.normal) > 0) world_state_.note_touch(*robot, contact, time);
        }
        for (const std::size_t body : group) {
            follow_body(body, time);
            world_state_.body(body).rest.trembles = !world_.was_exact();
        }
        for (PersonBody& person : people_) {
            person.solid.pose.position = world_.pose_of({person.id}).position;
        }
    }

    /// People step over low objects, and do not hold down a guided one that is under their feet.
    bool is_left_to_person(std::size_t body, const Contact& contact) const {
        constexpr double deepest = 0.02;  // m
        return contact.other >= world_state_.person_id(0) && !is_robot(body) &&
               (contact.depth > deepest || (is_guided(body) && contact.normal.z() < -0.5));
    }

    /// Leaves what a robot has run into in `struck_`.
    void join(std::size_t body, const Lookahead& lookahead, double time) {
        const MovingBody& self = world_state_.body(body);
        collider_.look_at(body, lookahead);
        struck_.clear();
        const std::span<const Contact> contacts = collider_.hull_contacts();
        for (const Contact& contact : contacts) {
            if (!world_.may_close({self.id}, contact, lookahead.allowance()) || is_left_to_person(body, contact))
                continue;
            if (is_guided(body) && contact.other < self.id &&
                world_state_.scenario().world.objects[contact.other].mass == 0)
                continue;
            const std::optional<std::size_t> number =
                world_.join_rigidly({self.id}, contact, std::min(self.friction, world_state_.friction_at(contact)));
            if (!is_robot(body) || (!number && !world_.moves(contact.other))) continue;
            if (contact.depth >= 0) {
                struck_.push_back(contact);
            } else if (number) {
                pressed_.push_back({&vehicle_of(body), contact, *number});
            }
        }
        const bool is_overturned = self.pose.rotation(2, 2) < 0.5;
        if (self.mass.mass < infinity && (!is_robot(body) || is_overturned)) resist_rolling(self, contacts);
        for (OdeLimb& limb : linkages_[body].limbs) {
            limb.join(world_, collider_, lookahead.allowance(), time);
        }
        for (OdeWheels& wheels : linkages_[body].wheels) {
            wheels.join(world_, world_state_, collider_, struck_);
        }
    }

    /// Without it a ball would roll for ever.
    void resist_rolling(const MovingBody& body, std::span<const Contact> contacts) {
        constexpr double rolling_resistance = 0.01;  // of its weight
        const auto touches = [](const Contact& contact) { return contact.depth > -seam_height; };
        const auto may_roll = [](const HullPart& part) { return part.mesh || part.shape.kind != Shape::Kind::box; };
        const auto round = std::ranges::find_if(body.hull, may_roll);
        if (round == body.hull.end() || std::ranges::none_of(contacts, touches)) return;
        const double lever = round->mesh ? round->shape.half_size.minCoeff() : round->shape.radius();
        world_.resist_turning(body.id, rolling_resistance * lever * body.mass.mass * gravity);
    }

    /// One that was held back goes on later from where it got to.
    void follow_guided(MovingBody& object, double time) {
        const double duration = world_.step_size();
        const Vec3 wanted = *world_state_.guided_position(object, time + duration) - object.pose.position;
        constexpr double rounding = 1e-7;  // m; dividing by less would put it off for days
        const double share =
            wanted.isZero(rounding) ? 1 : duration * object.motion.linear.dot(wanted) / wanted.squaredNorm();
        if (share < 0.999) object.delay(duration * (std::abs(share) > 1e-3 ? 1 - share : 1));
        object.pose.position = *world_state_.guided_position(object, time + duration);
    }

    void follow_body(std::size_t body, double time) {
        if (is_guided(body)) return follow_guided(world_state_.objects[body], time);
        const Pose pose = world_.pose_of({world_state_.body(body).id});
        if (!is_robot(body)) {
            world_state_.objects[body].pose = pose;
            return;
        }
        for (OdeWheels& wheels : linkages_[body].wheels) {
            wheels.spin(world_);
        }
        Vehicle& vehicle = vehicle_of(body);
        vehicle.move_to(pose);
        const Vec3 velocity = world_.velocity_at({vehicle.id}, pose.position);
        vehicle.speed = velocity.dot(pose.rotation.col(0));
        if (vehicle.chassis.drive->moves_sideways()) vehicle.side_speed = velocity.dot(pose.rotation.col(1));
        vehicle.turn_rate = vehicle.motion.angular.dot(pose.rotation.col(2));
        for (OdeLimb& limb : linkages_[body].limbs) {
            limb.follow(world_, time);
        }
    }

    WorldState& world_state_;
    double step_;
    std::vector<Linkage>& linkages_;
    const Pedestrians* crowd_;
    Collider collider_;
    OdeWorld world_;
    std::vector<PersonBody> people_;
    std::vector<Contact> struck_;
    std::vector<std::pair<Vehicle*, Contact>> touches_;
    std::vector<Approach> pressed_;
};

class OdeEngine final : public Engine {
public:
    OdeEngine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads)
        : world_state_(world_state),
          people_(people),
          threads_(threads),
          neighbours_(world_state),
          linkages_(world_state.objects.size()) {
        for (Vehicle& vehicle : world_state.vehicles) {
            Linkage& linkage = linkages_.emplace_back(Linkage{OdeWheels::of(vehicle)});
            for (std::size_t i = 0; i < vehicle.limbs.size(); ++i) {
                linkage.limbs.emplace_back(world_state, vehicle, i);
            }
        }
        for (std::size_t slot = 0; slot < threads.size(); ++slot) {
            steppers_.push_back(std::make_unique<Stepper>(world_state, neighbours_, linkages_, people));
        }
    }

    void settle(std::size_t robot) { steppers_.front()->settle(world_state_.objects.size() + robot); }

    void step(double time) override {
        find_reaches(time);
        neighbours_.find();
        people_by_group_.resize(people_ != nullptr ? neighbours_.group_count() : 0);
        threads_.for_each(neighbours_.group_count(), [this, time](std::size_t group, std::size_t slot) {
            start_ode();
            neighbours_.prefetch_after(group);
            if (group + 1 < neighbours_.group_count())
                prefetch_start(linkages_[neighbours_.group(group + 1)[0]].wheels);
            const std::vector<PersonBody>& people = steppers_[slot]->step(neighbours_.group(group), time);
            if (people_ != nullptr) people_by_group_[group] = people;
        });
        if (people_ == nullptr) return;
        std::vector<PersonBody> all;
        for (const std::vector<PersonBody>& people : people_by_group_) {
            all.insert(all.end(), people.begin(), people.end());
        }
        displace_people(world_state_, *people_, all);
    }

private:
    /// Each is given twice its travel, so that it is in the group of what it will hit a step before it does. A loose
    /// object may then be thrown on at the speed of that group.
    void find_reaches(double time) {
        const double step = world_state_.scenario().step;
        for (std::size_t index = 0; index < world_state_.body_count(); ++index) {
            MovingBody& body = world_state_.body(index);
            const bool is_object = index < world_state_.objects.size();
            if (is_object && body.mass.mass == infinity) world_state_.aim_guided(body, time, step);
            const double swing = std::min(body.motion.angular.norm() * step, 1.0) * body.radius;
            const double speed =
                std::max(body.motion.linear.norm(), is_object ? world_state_.body(index).rest.group_speed : 0);
            body.reach = 2 * (speed * step + swing) + Lookahead{step}.allowance();
        }
    }

    WorldState& world_state_;
    Pedestrians* people_;
    ThreadGroup& threads_;
    Neighbours neighbours_;
    std::vector<Linkage> linkages_;
    std::vector<std::vector<PersonBody>> people_by_group_;
    std::vector<std::unique_ptr<Stepper>> steppers_;  ///< one for each thread
};

}  // namespace

void place_for_ode(WorldState& world_state) {
    std::vector<std::size_t> unsettled;
    for (std::size_t i = 0; i < world_state.vehicles.size(); ++i) {
        const bool height_given = world_state.scenario().robots[i].height_given;
        if (stand_on_floor(world_state.vehicles[i], height_given, true, world_state) == Footing::uneven) {
            unsettled.push_back(i);
        }
    }
    check_room(world_state);
    if (unsettled.empty()) return;
    ThreadGroup one_thread(1);
    OdeEngine engine(world_state, nullptr, one_thread);
    for (const std::size_t robot : unsettled) {
        engine.settle(robot);
    }
}

std::unique_ptr<Engine> make_ode_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads) {
    return std::make_unique<OdeEngine>(world_state, people, threads);
}

}  // namespace simrob::host
