#include "core/physics/ode_world.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

namespace simrob::host {
namespace {

constexpr double fastest_recovery = 0.2;  // m/s, of an overlap

/// Rounding can defeat the exact solver. It is then tried again with contacts that give this many times more.
constexpr std::array softenings{1.0, 6.0, 36.0};

constexpr double slowest_slide = 1e-3;  // m/s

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

}  // namespace

OdeWorld::OdeWorld(WorldState& world_state)
    : world_state_(world_state),
      body_of_(world_state.person_id(world_state.scenario().world.population.people.size())) {
    start_ode();
    world_ = dWorldCreate();
    joints_ = dJointGroupCreate(0);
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

void OdeWorld::take(Neighbours::Bodies group, std::span<PersonBody> people, double step, bool is_retry) {
    if (std::exchange(has_joints_, false)) dJointGroupEmpty(joints_);
    soft_contacts_.clear();
    contact_count_ = forces_used_ = 0;
    for (const EntityId owner : owners_) {
        body_of_[owner] = nullptr;
    }
    owners_.clear();
    group_.clear();
    people_ = people;
    step_ = step;
    slides_.clear();
    if (!is_retry) {
        attempt_ = 0;
        side_slips_.clear();
    }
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
    body.touches_another = false;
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
    dSurfaceParameters ratchet{};
    ratchet.mode = dContactSoftCFM | dContactMotionN;
    ratchet.motionN = -fastest_recovery;
    ratchet.soft_cfm = 1e-6 * step_ / whole_mass_;
    add_contact({moving_body.id},
                {moving_body.centre_of_mass(), velocity.normalized(), 0, world_state_.geometry().ground_id()}, ratchet,
                Vec3::Zero());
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

dJointID OdeWorld::add_contact(Piece piece, const Contact& contact, const dSurfaceParameters& surface,
                               const Vec3& forward) {
    dContact ode_contact{surface};
    copy_to_ode(contact.point, ode_contact.geom.pos);
    copy_to_ode(contact.normal, ode_contact.geom.normal);
    copy_to_ode(forward, ode_contact.fdir1);
    ode_contact.geom.depth = contact.depth;
    dJointID joint = dJointCreateContact(world_, joint_group(), &ode_contact);
    ++contact_count_;
    const Body* other = find({contact.other, contact.part});
    dJointAttach(joint, find(piece)->id, other != nullptr ? other->id : nullptr);
    if (other != nullptr && contact.other != piece.owner) {
        body_of_[piece.owner]->touches_another = body_of_[contact.other]->touches_another = true;
    }
    return joint;
}

const dJointFeedback& OdeWorld::measure(dJointID joint) {
    if (const dJointFeedback* force = dJointGetFeedback(joint)) return *force;
    if (forces_used_ == forces_.size()) forces_.emplace_back();
    dJointFeedback& force = forces_[forces_used_++] = {};
    dJointSetFeedback(joint, &force);
    return force;
}

dJointID OdeWorld::add_contact(const SoftContact& soft) {
    dSurfaceParameters surface{};
    // Without dContactApprox1 the limits of friction are forces.
    surface.mode = dContactSoftERP | dContactSoftCFM | dContactMotionN | dContactMu2 | dContactFDir1 | dContactMotion1 |
                   dContactMotion2 | dContactSlip1 | dContactSlip2;
    std::tie(surface.motionN, surface.soft_cfm) = std::tie(soft.normal.speed, soft.normal.compliance);
    std::tie(surface.motion1, surface.slip1, surface.mu) =
        std::tie(soft.along.speed, soft.along.compliance, soft.along.most);
    std::tie(surface.motion2, surface.slip2, surface.mu2) =
        std::tie(soft.across.speed, soft.across.compliance, soft.across.most);
    return add_contact({soft.body}, soft.contact, surface, soft.forward);
}

dJointID OdeWorld::join_rigidly(Piece piece, Contact contact, double friction) {
    const auto free_mass = [&](Piece one) { return moves(one.owner) ? find(one)->mass.mass : infinity; };
    const double mass = std::min(free_mass(piece), free_mass({contact.other, contact.part}));
    if (mass == infinity) return nullptr;
    const double gap = std::max(-contact.depth, 0.0);

    // An overlap is undone too slowly to cause a bounce.
    constexpr double allowed_overlap = 2e-5;  // m
    constexpr double recovery_share = 0.3;    // of the overlap, in each whole step
    const double whole_step = world_state_.scenario().step;
    contact.depth = std::clamp(contact.depth - allowed_overlap, 0.0, fastest_recovery * whole_step / recovery_share);

    // A trace of give makes redundant contacts solvable. It is in proportion to that of the heaviest body, which
    // would otherwise press a light one through the floor.
    const double give = step_ / std::clamp(heaviest_, mass, 1e6 * mass);
    dSurfaceParameters surface{};
    surface.mode = dContactApprox1 | dContactSoftERP | dContactSoftCFM | dContactSlip1 | dContactSlip2 |
                   dContactMotionN | dContactFDir1;
    surface.motionN = -gap / step_;
    surface.mu = friction;
    surface.soft_erp = recovery_share * step_ / whole_step;
    const double softening = softenings.at(attempt_);
    surface.soft_cfm = 1e-3 * give * softening;
    surface.slip1 = surface.slip2 = 1e-5 * give * softening * softening;

    // ODE limits friction along two axes apart. With one of them along the sliding, it is the same in all directions.
    // What sticks still creeps a trace in the direction of the force on it.
    Vec3 sliding = relative_velocity(piece, contact);
    if (sliding.norm() < 1e-13) sliding = Vec3::UnitZ();
    const Mat3 axes = axes_about(contact.normal, sliding);
    const std::size_t number = contact_count_;
    if (number < side_slips_.size()) surface.slip2 += side_slips_[number];
    dJointID joint = add_contact(piece, contact, surface, axes.col(0));
    if (side_slips_.empty() && friction > 0 && sliding.dot(axes.col(0)) > slowest_slide) {
        slides_.push_back({number, joint, contact.point, axes});
        measure(joint);
    }
    return joint;
}

/// Friction points straight against the sliding. So a sideways force turns the sliding, by its ratio to that friction.
/// The friction follows from the load, which only a first solution tells.
bool OdeWorld::find_side_slips() {
    if (slides_.empty()) return false;
    constexpr double negligible = 0.01;  // of the friction
    bool held_sideways = false;
    side_slips_.assign(contact_count_, 0);
    for (const auto& [number, joint, point, axes] : slides_) {
        const auto speed_of = [&, &at = point, &along = axes](dBodyID body) {
            dVector3 velocity{};
            if (body != nullptr) dBodyGetPointVel(body, at.x(), at.y(), at.z(), velocity);
            return Vec3(velocity).dot(along.col(0));
        };
        const double speed = speed_of(dJointGetBody(joint, 0)) - speed_of(dJointGetBody(joint, 1));
        const Vec3 force = axes.transpose() * Vec3(dJointGetFeedback(joint)->f1);
        if (speed < slowest_slide || force.x() > -1e-9) continue;
        side_slips_[number] = speed / -force.x();
        held_sideways = held_sideways || std::abs(force.y()) > negligible * -force.x();
    }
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
    if (contact_count_ <= (robots > 4 ? 32 : 128) || robots + objects <= 4) return 0;
    if (limbs > 0 || is_settling) return many_iterations;
    constexpr int effort = 20'000;  // contacts times iterations
    return objects > 0 ? std::max(effort / static_cast<int>(contact_count_), few_iterations) : few_iterations;
}

void OdeWorld::solve(int (*solver)(dWorldID, dReal)) {
    stepping_ = true;
    const bool had_memory = solver(world_, step_) != 0;
    stepping_ = false;
    if (!had_memory) throw std::bad_alloc();
}

bool OdeWorld::solve_exactly() {
    solve(dWorldStep);
    if (!exact_solver_gave_up()) return true;
    load_group();
    return false;
}

bool OdeWorld::step_on_tyres() {
    if (has_joints_ || bodies_.size() != 1 || soft_contacts_.empty() || bodies_[0].mass.mass == infinity) return false;
    const Body& body = bodies_[0];
    const Mat3& rotation = group_[0]->pose.rotation;
    const Mat3 inertia = rotation.lazyProduct(body.mass.inertia).eval().lazyProduct(rotation.transpose());
    const Vec3& spin = body.motion->angular;
    Vec3 torque = inertia.lazyProduct(spin).eval().cross(spin);  // gyroscopic
    if (!find_forces({body.mass.mass, body.centre, inertia, *body.motion, {0, 0, -gravity * body.mass.mass}, torque},
                     step_, soft_contacts_))
        return false;
    Vec3 force = Vec3::Zero();
    for (const SoftContact& soft : soft_contacts_) {
        force += soft.force;
        torque += (soft.contact.point - body.centre).cross(soft.force);
    }
    dBodySetForce(body.id, force.x(), force.y(), force.z());
    dBodySetTorque(body.id, torque.x(), torque.y(), torque.z());
    dBodySetGyroscopicMode(body.id, 0);
    solve(dWorldStep);
    dBodySetGyroscopicMode(body.id, 1);
    was_exact_ = true;
    return true;
}

bool OdeWorld::step_with_joints() {
    soft_forces_.clear();
    for (const SoftContact& soft : soft_contacts_) {
        soft_forces_.push_back(&measure(add_contact(soft)));
    }
    const int wanted = iterations();
    was_exact_ = wanted == 0 && solve_exactly();
    if (!was_exact_) {
        if (wanted == 0 && attempt_ + 1 < std::ssize(softenings)) {
            ++attempt_;
            return false;
        }

        // The iterative solver shuffles its rows with the one generator that ODE has for the whole process.
        static std::mutex generator;
        const std::lock_guard lock(generator);
        dRandSetSeed(0);
        dWorldSetQuickStepNumIterations(world_, wanted > 0 ? wanted : many_iterations);
        solve(dWorldQuickStep);
    }
    for (std::size_t i = 0; i < soft_contacts_.size(); ++i) {
        soft_contacts_[i].force = Vec3(soft_forces_[i]->f1);
    }
    return !find_side_slips();
}

bool OdeWorld::step() {
    if (!step_on_tyres() && !step_with_joints()) return false;
    for (Body& body : bodies_) {
        body.centre = Vec3(dBodyGetPosition(body.id));
        *body.motion = {Vec3(dBodyGetLinearVel(body.id)), Vec3(dBodyGetAngularVel(body.id))};
    }
    return true;
}

}  // namespace simrob::host
