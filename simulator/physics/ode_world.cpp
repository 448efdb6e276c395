#include "physics/ode_world.hpp"

#include <algorithm>
#include <mutex>

namespace simrob {

OdeWorld::OdeWorld(Arena& arena)
    : arena_(arena), step_(arena.scenario.step), body_of_(arena.scenery.ground_id() + 1 + arena.vehicles.size()) {
    start_ode();
    world_ = dWorldCreate();
    joints_ = dJointGroupCreate(0);
    // ODE's default threading object is shared by all worlds, and is not safe to use from two threads.
    threading_ = dThreadingAllocateSelfThreadedImplementation();
    dWorldSetStepThreadingImplementation(world_, dThreadingImplementationGetFunctions(threading_), threading_);
    dWorldSetGravity(world_, 0, 0, -gravity);
    dWorldSetCFM(world_, 1e-10);
    dWorldSetMaxAngularSpeed(world_, 500);
}

OdeWorld::~OdeWorld() {
    if (stepping_) return;  // ODE failed in mid-step, and would fail again on freeing what it was using
    dJointGroupDestroy(joints_);
    dWorldDestroy(world_);
    dThreadingFreeImplementation(threading_);
}

void OdeWorld::take(Neighbours::Movers group) {
    dJointGroupEmpty(joints_);
    joint_count_ = forces_used_ = 0;
    for (const Body& body : bodies_) {
        body_of_[body.mover->id] = nullptr;
    }
    for (; bodies_.size() > group.size(); bodies_.pop_back()) {
        dBodyDestroy(bodies_.back().id);
    }
    while (bodies_.size() < group.size()) {
        dBodySetFiniteRotationMode(bodies_.emplace_back(Body{dBodyCreate(world_)}).id, 1);
    }
    for (std::size_t i = 0; i < group.size(); ++i) {
        load(bodies_[i], *arena_.movers[group[i]]);
    }
}

void OdeWorld::load(Body& body, Mover& mover) {
    body.mover = &mover;
    body.touches_another = false;
    body_of_[mover.id] = &body;
    if (body.mass != mover.mass) {
        body.mass = mover.mass;
        const Mat3& inertia = mover.mass.inertia;
        const bool is_driven = mover.mass.mass == infinity;
        dMass mass;
        if (is_driven) {
            dMassSetSphereTotal(&mass, 1, 1);
        } else {
            dMassSetParameters(&mass, mover.mass.mass, 0, 0, 0, inertia(0, 0), inertia(1, 1), inertia(2, 2),
                               inertia(0, 1), inertia(0, 2), inertia(1, 2));
        }
        dBodySetMass(body.id, &mass);
        if (is_driven) dBodySetKinematic(body.id);
    }
    constexpr double rolling_decay = 0.3;  // 1/s; without it a ball would roll for ever
    dBodySetAngularDamping(body.id, arena_.is_robot(mover.id) ? 0 : rolling_decay * step_);

    body.centre = mover.pose.to_parent(mover.mass.centre);
    dBodySetPosition(body.id, body.centre.x(), body.centre.y(), body.centre.z());
    const Eigen::Quaterniond turn(mover.pose.rotation);
    dBodySetQuaternion(body.id, std::array{turn.w(), turn.x(), turn.y(), turn.z()}.data());
    const auto& [linear, angular] = mover.motion;
    dBodySetLinearVel(body.id, linear.x(), linear.y(), linear.z());
    dBodySetAngularVel(body.id, angular.x(), angular.y(), angular.z());
}

Pose OdeWorld::pose_of(EntityId id) const {
    const Body& body = *body_of_[id];
    Pose pose{body.centre, matrix_from_ode(dBodyGetRotation(body.id))};
    pose.position -= pose.turn_to_parent(body.mass.centre);
    return pose;
}

dJointID OdeWorld::add_joint(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                             const Vec3& forward) {
    dContact ode_contact{surface};
    copy_to_ode(contact.point, ode_contact.geom.pos);
    copy_to_ode(contact.normal, ode_contact.geom.normal);
    copy_to_ode(forward, ode_contact.fdir1);
    ode_contact.geom.depth = contact.depth;
    dJointID joint = dJointCreateContact(world_, joints_, &ode_contact);
    ++joint_count_;
    Body* other = body_of_[contact.other];
    dJointAttach(joint, body_of_[id]->id, other != nullptr ? other->id : nullptr);
    if (other != nullptr) body_of_[id]->touches_another = other->touches_another = true;
    return joint;
}

const dJointFeedback& OdeWorld::join(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                                     const Vec3& forward) {
    if (forces_used_ == forces_.size()) forces_.emplace_back();
    dJointFeedback& force = forces_[forces_used_++] = {};
    dJointSetFeedback(add_joint(id, contact, surface, forward), &force);
    return force;
}

void OdeWorld::join_rigidly(EntityId id, Contact contact, double friction) {
    const auto free_mass = [&](EntityId entity) { return moves(entity) ? body_of_[entity]->mass.mass : infinity; };
    const double mass = std::min(free_mass(id), free_mass(contact.other));
    if (mass == infinity) return;

    // A sliver of overlap keeps a resting contact from flickering; the rest is undone too slowly to cause a bounce.
    constexpr double allowed_overlap = 2e-4;  // m
    constexpr double fastest_recovery = 0.2;  // m/s
    constexpr double recovery_share = 0.3;    // of the overlap, in each step
    contact.depth = std::clamp(contact.depth - allowed_overlap, 0.0, fastest_recovery * step_ / recovery_share);

    // A trace of give, in proportion to the body's own, makes redundant contacts solvable.
    dSurfaceParameters surface{};
    surface.mode = dContactApprox1 | dContactSoftERP | dContactSoftCFM | dContactSlip1 | dContactSlip2;
    surface.mu = friction;
    surface.soft_erp = recovery_share;
    surface.soft_cfm = 1e-3 * step_ / mass;
    surface.slip1 = surface.slip2 = 1e-5 * step_ / mass;
    add_joint(id, contact, surface, Vec3::Zero());
}

/// The exact solver's time grows with the cube of the contacts among bodies that touch each other.
bool OdeWorld::is_crowd() const {
    constexpr std::size_t most_joints = 32;
    constexpr int most_bodies = 4;
    return joint_count_ > most_joints && std::ranges::count(bodies_, true, &Body::touches_another) > most_bodies;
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
    for (Body& body : bodies_) {
        load(body, *body.mover);
    }
    return false;
}

void OdeWorld::step() {
    if (is_crowd() || !solve_exactly()) {
        // The iterative solver shuffles its rows with the one generator that ODE has for the whole process.
        static std::mutex generator;
        const std::lock_guard lock(generator);
        dRandSetSeed(0);
        solve(dWorldQuickStep);
    }
    for (Body& body : bodies_) {
        body.centre = Vec3(dBodyGetPosition(body.id));
        body.mover->motion = {Vec3(dBodyGetLinearVel(body.id)), Vec3(dBodyGetAngularVel(body.id))};
    }
}

}  // namespace simrob
