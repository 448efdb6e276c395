#include "core/physics/ode_world.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

namespace simrob::host {
namespace {

constexpr double fastest_recovery = 0.2;  // m/s, of an overlap

constexpr double slowest_slide = 1e-3;  // m/s

constexpr int jam_iterations = 12;
constexpr int few_iterations = 20;
constexpr int many_iterations = 200;

/// Right-handed axes whose third is `normal`, and whose first lies as nearly along `wanted` as it then can.
Mat3 axes_about(const Vec3& normal, const Vec3& wanted) {
    const Vec3 across = wanted - normal * normal.dot(wanted);
    const Vec3 first = across.norm() > 1e-6 * wanted.norm() + 1e-13 ? across.normalized() : normal.unitOrthogonal();
    Mat3 axes;
    axes << first, normal.cross(first), normal;
    return axes;
}

/// Right-handed axes whose first lies along a vector, unless that is zero.
Mat3 axes_along(const Vec3& vector) {
    return vector.norm() > 1e-13 ? axes_about(vector.unitOrthogonal(), vector) : Mat3::Identity();
}

/// Implicit, as ODE's own is, since an explicit one would spin a tumbling body up.
Vec3 gyroscopic_torque(const Mat3& inertia, const Vec3& spin, double step) {
    const Vec3 momentum = inertia.lazyProduct(spin);
    const Vec3 turn = step * momentum;
    const Mat3 crossing{{0, -turn.z(), turn.y()}, {turn.z(), 0, -turn.x()}, {-turn.y(), turn.x(), 0}};
    return momentum.cross(Mat3((inertia - crossing).inverse()).lazyProduct(momentum).eval());
}

}  // namespace

OdeWorld::OdeWorld(WorldState& world_state)
    : world_state_(world_state),
      body_of_(world_state.person_id(world_state.scenario().world.population.people.size())) {
    start_ode();
    world_ = dWorldCreate();
    joints_ = dJointGroupCreate(0);
    contact_joints_ = dJointGroupCreate(0);
    // ODE's default threading object is shared by all worlds, and is not safe to use from two threads.
    threading_ = dThreadingAllocateSelfThreadedImplementation();
    dWorldSetStepThreadingImplementation(world_, dThreadingImplementationGetFunctions(threading_), threading_);
    dWorldSetGravity(world_, 0, 0, -gravity);
    dWorldSetCFM(world_, 1e-10);
    dWorldSetERP(world_, 0.8);  // for robots' joints: contacts have their own
    dWorldSetMaxAngularSpeed(world_, 500);
}

OdeWorld::~OdeWorld() {
    if (stepping_) return;  // ODE failed in mid-step, and would fail again on freeing what it was using
    dJointGroupDestroy(contact_joints_);
    dJointGroupDestroy(joints_);
    dWorldDestroy(world_);
    dThreadingFreeImplementation(threading_);
}

std::span<Limb> OdeWorld::limbs_of(const MovingBody& moving_body) const {
    return world_state_.is_robot(moving_body.id) ? world_state_.vehicle(moving_body.id).limbs : std::span<Limb>();
}

/// A guided object that is under way pushes what it meets, but only so hard.
bool OdeWorld::can_stall(const MovingBody& moving_body) const {
    return moving_body.mass.mass == infinity && whole_mass_ > 0 && !moving_body.motion.linear.isZero(0);
}

void OdeWorld::take(Neighbours::Bodies group, std::span<PersonBody> people, double step) {
    if (std::exchange(has_contact_joints_, false)) dJointGroupEmpty(contact_joints_);
    if (std::exchange(has_joints_, false)) dJointGroupEmpty(joints_);
    contacts_.clear();
    forces_used_ = 0;
    for (const EntityId owner : owners_) {
        body_of_[owner] = nullptr;
    }
    owners_.clear();
    group_.clear();
    people_ = people;
    step_ = step;
    slides_.clear();
    softenings_ = 0;
    heaviest_ = whole_mass_ = 0;
    std::size_t pieces = 0;
    const auto count = [&](const MassProperties& mass) {
        ++pieces;
        if (mass.mass == infinity) return;
        heaviest_ = std::max(heaviest_, mass.mass);
        whole_mass_ += mass.mass;
    };
    for (const std::size_t index : group) {
        const MovingBody& moving_body = *group_.emplace_back(&world_state_.body(index));
        owners_.push_back(moving_body.id);
        count(moving_body.mass);
        for (const Limb& limb : limbs_of(moving_body)) {
            count(limb.mass);
        }
    }
    for (const PersonBody& person : people) {
        owners_.push_back(person.id);
        count(person.mass);
    }
    for (; bodies_.size() > pieces; bodies_.pop_back()) {
        dBodyDestroy(bodies_.back().id);
    }
    while (bodies_.size() < pieces) {
        dBodySetFiniteRotationMode(bodies_.emplace_back(Body{dBodyCreate(world_)}).id, 1);
    }
    load_group();
    for (Body& body : bodies_) {
        body.touches_another = false;
    }
    for (const MovingBody* moving_body : group_) {
        if (can_stall(*moving_body)) drive_guided(*moving_body);
    }
    for (const PersonBody& person : people) {
        hold_person(person);
    }
}

void OdeWorld::load_group() {
    Body* next = bodies_.data();
    for (MovingBody* moving_body : group_) {
        body_of_[moving_body->id] = next;
        Piece piece{moving_body->id};
        load(piece, moving_body->pose, can_stall(*moving_body) ? guided_mass(whole_mass_) : moving_body->mass,
             moving_body->motion);
        for (Limb& limb : limbs_of(*moving_body)) {
            ++piece.part;
            load(piece, moving_body->pose * limb.on_body, limb.mass, limb.motion);
        }
        next += 1 + piece.part;
    }
    for (PersonBody& person : people_) {
        body_of_[person.id] = next++;
        load({person.id}, person.solid.pose, person.mass, person.motion);
    }
}

void OdeWorld::load(Piece piece, const Pose& pose, const MassProperties& mass, Motion& motion) {
    Body& body = *find(piece);
    body.motion = &motion;
    if (body.mass != mass) {
        body.mass = mass;
        const Mat3& inertia = mass.inertia;
        const bool is_driven = mass.mass == infinity;
        dMass own;
        if (is_driven) {
            dMassSetSphereTotal(&own, 1, 1);
        } else {
            dMassSetParameters(&own, mass.mass, 0, 0, 0, inertia(0, 0), inertia(1, 1), inertia(2, 2), inertia(0, 1),
                               inertia(0, 2), inertia(1, 2));
        }
        dBodySetMass(body.id, &own);
        if (is_driven) dBodySetKinematic(body.id);
    }
    place(piece, pose);
    dBodySetLinearVel(body.id, motion.linear.x(), motion.linear.y(), motion.linear.z());
    dBodySetAngularVel(body.id, motion.angular.x(), motion.angular.y(), motion.angular.z());
}

void OdeWorld::place(Piece piece, const Pose& pose) {
    Body& body = *find(piece);
    body.centre = pose.to_parent(body.mass.centre);
    dBodySetPosition(body.id, body.centre.x(), body.centre.y(), body.centre.z());
    const Eigen::Quaterniond turn(pose.rotation);
    dBodySetQuaternion(body.id, std::array{turn.w(), turn.x(), turn.y(), turn.z()}.data());
}

Pose OdeWorld::pose_of(Piece piece) const {
    const Body& body = *find(piece);
    Pose pose{body.centre, matrix_from_ode(dBodyGetRotation(body.id))};
    pose.position -= pose.turn_to_parent(body.mass.centre);
    return pose;
}

dJointGroupID OdeWorld::joint_group() {
    has_joints_ = true;
    return joints_;
}

dJointID OdeWorld::add(dJointID (*create)(dWorldID, dJointGroupID), Piece one, Piece other) {
    dJointID joint = create(world_, joint_group());
    dJointAttach(joint, find(one)->id, find(other)->id);
    return joint;
}

/// It aims for `speed` along the first axis, and for none along the others.
void OdeWorld::add_linear_motor(EntityId id, const Mat3& axes, double speed, const Vec3& most_forces) {
    dJointID motor = dJointCreateLMotor(world_, joint_group());
    dJointAttach(motor, body_of_[id]->id, nullptr);
    dJointSetLMotorNumAxes(motor, 3);
    for (int axis = 0; axis < 3; ++axis) {
        dJointSetLMotorAxis(motor, axis, in_world_frame, axes(0, axis), axes(1, axis), axes(2, axis));
        dJointSetLMotorParam(motor, dParamFMax + axis * dParamGroup, most_forces[axis]);
    }
    dJointSetLMotorParam(motor, dParamVel, speed);
}

/// It has the force to lift or drag all that is near it, and so stalls only in a jam. A ratchet lets it go back
/// no faster than undoes an overlap.
void OdeWorld::drive_guided(const MovingBody& moving_body) {
    constexpr double strength = 3;  // times their weight
    const Vec3& velocity = moving_body.motion.linear;
    add_linear_motor(moving_body.id, axes_along(velocity), velocity.norm(),
                     {strength * gravity * whole_mass_, infinity, infinity});
    join({.piece = {moving_body.id},
          .contact = {moving_body.centre_of_mass(), velocity.normalized(), 0, world_state_.geometry().ground_id()},
          .forward = velocity.unitOrthogonal(),
          .normal = {-fastest_recovery, 1e-6 * step_ / whole_mass_, infinity}});
}

void OdeWorld::hold_person(const PersonBody& person) {
    const double footing = person.is_pinned ? infinity : shoe_friction * gravity * person.mass.mass;
    add_linear_motor(person.id, axes_about(Vec3::UnitZ(), person.motion.linear), 0, {footing, footing, infinity});
}

void OdeWorld::resist_turning(EntityId id, double torque) {
    const Body& body = *body_of_[id];
    const Mat3 axes = axes_along(body.motion->angular);
    dJointID motor = dJointCreateAMotor(world_, joint_group());
    dJointAttach(motor, body.id, nullptr);
    dJointSetAMotorNumAxes(motor, 3);
    for (int axis = 0; axis < 3; ++axis) {
        dJointSetAMotorAxis(motor, axis, in_world_frame, axes(0, axis), axes(1, axis), axes(2, axis));
        dJointSetAMotorParam(motor, dParamFMax + axis * dParamGroup, torque);
        dJointSetAMotorParam(motor, dParamCFM + axis * dParamGroup, 1e-4 * step_ / body.mass.inertia.trace());
    }
}

/// An impact elsewhere on a body can swing a point in faster than it was coming.
bool OdeWorld::may_close(Piece piece, const Contact& contact, double allowance) const {
    const Body* other = find({contact.other, contact.part});
    const Vec3 drift = find(piece)->motion->linear - (other != nullptr ? other->motion->linear : Vec3::Zero());
    const auto approach = [&](const Vec3& velocity) { return std::max(-velocity.dot(contact.normal), 0.0); };
    return -contact.depth <= allowance + 1.5 * step_ * (approach(relative_velocity(piece, contact)) + approach(drift));
}

const dJointFeedback& OdeWorld::measure(dJointID joint) {
    if (forces_used_ == forces_.size()) forces_.emplace_back();
    dJointFeedback& force = forces_[forces_used_++] = {};
    dJointSetFeedback(joint, &force);
    return force;
}

std::size_t OdeWorld::join(const SoftContact& contact) {
    const EntityId other = contact.contact.other;
    contacts_.emplace_back(contact).is_mutual = moves(other);
    if (moves(other) && other != contact.piece.owner)
        body_of_[contact.piece.owner]->touches_another = body_of_[other]->touches_another = true;
    return contacts_.size() - 1;
}

std::optional<std::size_t> OdeWorld::join_rigidly(Piece piece, const Contact& contact, double friction) {
    const auto free_mass = [&](Piece one) { return moves(one.owner) ? find(one)->mass.mass : infinity; };
    const double mass = std::min(free_mass(piece), free_mass({contact.other, contact.part}));
    if (mass == infinity) return std::nullopt;

    // An overlap is undone too slowly to cause a bounce.
    constexpr double allowed_overlap = 2e-5;  // m
    constexpr double recovery_share = 0.3;    // of the overlap, in each whole step
    const double recovery = recovery_share * (contact.depth - allowed_overlap) / world_state_.scenario().step;
    const double parting = std::clamp(recovery, 0.0, fastest_recovery) + std::min(contact.depth, 0.0) / step_;

    // A trace of give makes redundant contacts solvable. It is in proportion to that of the heaviest body, which
    // would otherwise press a light one through the floor.
    const double give = step_ / std::clamp(heaviest_, mass, 1e6 * mass);
    const SoftContact::Axis grip{0, 1e-5 * give, friction};

    // ODE limits friction along two axes apart. With one of them along the sliding, it is the same in all directions.
    // What sticks still creeps a trace in the direction of the force on it.
    Vec3 sliding = relative_velocity(piece, contact);
    if (sliding.norm() < 1e-13) sliding = Vec3::UnitZ();
    const Vec3 forward = axes_about(contact.normal, sliding).col(0);
    if (friction > 0 && sliding.dot(forward) > slowest_slide) slides_.push_back(contacts_.size());
    return join({piece, contact, forward, {parting, 1e-3 * give, infinity}, grip, grip, true});
}

Vec3 OdeWorld::next_velocity(const SoftContact& soft) const {
    const auto velocity_of = [&](const Body* body) {
        if (body == nullptr) return Vec3(Vec3::Zero());
        return Vec3(body->next.linear + body->next.angular.cross(soft.contact.point - body->centre));
    };
    return velocity_of(find(soft.piece)) - velocity_of(find({soft.contact.other, soft.contact.part}));
}

/// Friction points straight against the sliding. So a sideways force turns the sliding, by its ratio to that friction.
/// The friction follows from the load, which only a first solution tells.
bool OdeWorld::add_side_slips() {
    constexpr double negligible = 0.01;  // of the friction
    bool held_sideways = false;
    for (const std::size_t number : slides_) {
        SoftContact& soft = contacts_[number];
        const double speed = next_velocity(soft).dot(soft.forward);
        const double friction = -soft.force.dot(soft.forward);
        if (speed < slowest_slide || friction < 1e-9) continue;
        soft.across.compliance += speed / friction;
        const double sideways = soft.force.dot(soft.contact.normal.cross(soft.forward));
        held_sideways = held_sideways || std::abs(sideways) > negligible * friction;
    }
    slides_.clear();
    return held_sideways;
}

/// The exact solver's time grows with the cube of the contacts and joints among bodies that touch each other. Robots
/// side by side need few iterations. A stack sags without many, which it gets while it settles and can then sleep.
int OdeWorld::iterations() const {
    std::size_t robots = 0;
    std::size_t objects = 0;
    std::size_t limbs = 0;
    bool is_settling = true;
    for (const MovingBody* moving_body : group_) {
        constexpr double settling_speed = 0.05;  // m/s
        is_settling = is_settling && !world_state_.is_robot(moving_body->id) &&
                      moving_body->motion.linear.norm() < settling_speed;
        if (!body_of_[moving_body->id]->touches_another) continue;
        ++(world_state_.is_robot(moving_body->id) ? robots : objects);
        limbs += limbs_of(*moving_body).size();
    }
    if (limbs > 40) return many_iterations;
    if (contacts_.size() <= (robots > 4 ? 32 : 128) || robots + objects <= 4) return 0;
    if (limbs > 0 || is_settling) return many_iterations;
    constexpr int effort = 20'000;  // contacts times iterations
    return objects > 0 ? std::max(effort / static_cast<int>(contacts_.size()), few_iterations) : jam_iterations;
}

void OdeWorld::solve(int (*solver)(dWorldID, dReal)) {
    stepping_ = true;
    const bool had_memory = solver(world_, step_) != 0;
    stepping_ = false;
    if (!had_memory) throw std::bad_alloc();
}

void OdeWorld::add_contact_joints() {
    if (std::exchange(has_contact_joints_, true)) dJointGroupEmpty(contact_joints_);
    contact_forces_.assign(contacts_.size(), {});
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const SoftContact& soft = contacts_[i];
        const dContact contact = to_ode(soft);
        dJointID joint = dJointCreateContact(world_, contact_joints_, &contact);
        dJointAttach(joint, find(soft.piece)->id,
                     soft.is_mutual ? find({soft.contact.other, soft.contact.part})->id : nullptr);
        dJointSetFeedback(joint, &contact_forces_[i]);
    }
}

/// After a failure it tries again with hard contacts that give more.
bool OdeWorld::solve_exactly() {
    constexpr int most_softenings = 2;
    constexpr double softening = 6;
    for (;; ++softenings_) {
        add_contact_joints();
        solve(dWorldStep);
        if (!exact_solver_gave_up()) return true;
        load_group();
        if (softenings_ == most_softenings) return false;
        for (SoftContact& soft : contacts_) {
            if (!soft.is_hard) continue;
            soft.normal.compliance *= softening;
            soft.across.compliance += (softening * softening - 1) * soft.along.compliance;
            soft.along.compliance *= softening * softening;
        }
    }
}

void OdeWorld::step_by_joints() {
    const int wanted = iterations();
    was_exact_ = wanted == 0 && solve_exactly();
    if (!was_exact_) {
        add_contact_joints();
        // The iterative solver shuffles its rows with the one generator that ODE has for the whole process.
        static std::mutex generator;
        const std::lock_guard lock(generator);
        dRandSetSeed(0);
        dWorldSetQuickStepNumIterations(world_, wanted > 0 ? wanted : many_iterations);
        solve(dWorldQuickStep);
    }
    if (wanted == jam_iterations) slides_.clear();  // so few iterations err by more than side slips would mend
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        contacts_[i].force = Vec3(contact_forces_[i].f1);
    }
    for (Body& body : bodies_) {
        body.next = motion_from_ode(body.id);
    }
}

bool OdeWorld::solve_alone(Body& body, const Pose& pose, std::span<SoftContact> contacts) const {
    body.next = *body.motion;
    if (body.mass.mass == infinity) return true;
    const Mat3 inertia = pose.rotation.lazyProduct(body.mass.inertia).eval().lazyProduct(pose.rotation.transpose());
    body.force.setZero();
    body.torque = gyroscopic_torque(inertia, body.motion->angular, step_);
    const Vec3 weight(0, 0, -gravity * body.mass.mass);
    const std::optional<Motion> next =
        find_forces({body.mass.mass, body.centre, inertia, *body.motion, weight, body.torque}, step_, contacts);
    if (!next) return false;
    body.next = *next;
    for (const SoftContact& soft : contacts) {
        body.force += soft.force;
        body.torque += (soft.contact.point - body.centre).cross(soft.force);
    }
    return true;
}

bool OdeWorld::solve_apart() {
    if (has_joints_) return false;
    const auto presses = [&](const SoftContact& soft) {
        constexpr double rounding = 1e-9;  // m/s
        return soft.is_mutual &&
               (!soft.is_hard || next_velocity(soft).dot(soft.contact.normal) < soft.normal.speed - rounding);
    };
    auto first = contacts_.begin();
    for (const MovingBody* moving_body : group_) {
        const auto is_own = [&](const SoftContact& soft) { return soft.piece.owner == moving_body->id; };
        const std::span own(first, std::find_if_not(first, contacts_.end(), is_own));
        if (!solve_alone(*body_of_[moving_body->id], moving_body->pose, own)) return false;
        const auto presses_earlier = [&](const SoftContact& soft) {
            return soft.contact.other < moving_body->id && presses(soft);
        };
        if (std::ranges::any_of(own, presses_earlier)) return false;  // so a jam is given up early
        first += std::ssize(own);
    }
    return std::ranges::none_of(contacts_, presses);
}

void OdeWorld::step_by_forces() {
    for (const Body& body : bodies_) {
        if (body.mass.mass == infinity) continue;
        dBodySetForce(body.id, body.force.x(), body.force.y(), body.force.z());
        dBodySetTorque(body.id, body.torque.x(), body.torque.y(), body.torque.z());
        dBodySetGyroscopicMode(body.id, 0);
    }
    solve(dWorldStep);
    for (const Body& body : bodies_) {
        dBodySetGyroscopicMode(body.id, 1);
    }
    was_exact_ = true;
}

void OdeWorld::step() {
    if (solve_apart() && (!add_side_slips() || solve_apart())) {
        step_by_forces();
    } else {
        step_by_joints();
        if (add_side_slips()) {
            load_group();
            step_by_joints();
        }
    }
    for (Body& body : bodies_) {
        body.centre = Vec3(dBodyGetPosition(body.id));
        *body.motion = motion_from_ode(body.id);
    }
}

}  // namespace simrob::host
