#include "physics/ode_world.hpp"

#include <algorithm>

namespace simrob {

OdeWorld::OdeWorld(Arena& arena)
    : step_(arena.scenario.step), bodies_(arena.scenery.ground_id() + 1 + arena.vehicles.size()) {
    start_ode();
    world_ = dWorldCreate();
    joints_ = dJointGroupCreate(0);
    // ODE's default threading object is shared by all worlds, and is not safe to use from two threads.
    threading_ = dThreadingAllocateSelfThreadedImplementation();
    dWorldSetStepThreadingImplementation(world_, dThreadingImplementationGetFunctions(threading_), threading_);
    dWorldSetGravity(world_, 0, 0, -gravity);
    dWorldSetCFM(world_, 1e-10);
    dWorldSetMaxAngularSpeed(world_, 500);

    for (const Mover& prop : arena.props) {
        const Object& object = arena.object_of(prop);
        add_body(prop, combine_masses({{prop.hull.front(), object.path ? 1 : object.mass}}));
        if (object.path) dBodySetKinematic(body(prop.id));
        constexpr double rolling_decay = 0.3;  // 1/s; without it a ball would roll for ever
        dBodySetAngularDamping(body(prop.id), rolling_decay * step_);
    }
    for (const Vehicle& vehicle : arena.vehicles) {
        add_body(vehicle, vehicle.chassis.mass);
    }
}

OdeWorld::~OdeWorld() {
    if (stepping_) return;  // ODE failed in mid-step, and would fail again on freeing what it was using
    dJointGroupDestroy(joints_);
    dWorldDestroy(world_);
    dThreadingFreeImplementation(threading_);
}

void OdeWorld::add_body(const Mover& mover, const MassProperties& mass) {
    dBodyID id = dBodyCreate(world_);
    const Mat3& inertia = mass.inertia;
    dMass ode_mass;
    dMassSetParameters(&ode_mass, mass.mass, 0, 0, 0, inertia(0, 0), inertia(1, 1), inertia(2, 2), inertia(0, 1),
                       inertia(0, 2), inertia(1, 2));
    dBodySetMass(id, &ode_mass);
    const Vec3 centre = mover.pose.to_parent(mass.centre);
    dBodySetPosition(id, centre.x(), centre.y(), centre.z());
    dBodySetRotation(id, to_ode(mover.pose.rotation).data());
    const auto& [linear, angular] = mover.motion;
    dBodySetLinearVel(id, linear.x(), linear.y(), linear.z());
    dBodySetAngularVel(id, angular.x(), angular.y(), angular.z());
    dBodySetFiniteRotationMode(id, 1);
    bodies_[mover.id] = {id, mass};
}

Pose OdeWorld::pose_of(EntityId id) const {
    const Mat3 rotation = matrix_from_ode(dBodyGetRotation(body(id)));
    return {Vec3(dBodyGetPosition(body(id))) - rotation * bodies_[id].mass.centre, rotation};
}

Vec3 OdeWorld::velocity_at(EntityId id, const Vec3& point) const {
    if (body(id) == nullptr) return Vec3::Zero();
    const Vec3 arm = point - Vec3(dBodyGetPosition(body(id)));
    return Vec3(dBodyGetLinearVel(body(id))) + Vec3(dBodyGetAngularVel(body(id))).cross(arm);
}

const dJointFeedback& OdeWorld::join(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                                     const Vec3& forward) {
    dContact ode_contact{surface};
    copy_to_ode(contact.point, ode_contact.geom.pos);
    copy_to_ode(contact.normal, ode_contact.geom.normal);
    copy_to_ode(forward, ode_contact.fdir1);
    ode_contact.geom.depth = contact.depth;
    dJointID joint = dJointCreateContact(world_, joints_, &ode_contact);
    dJointAttach(joint, body(id), body(contact.other));

    if (forces_used_ == forces_.size()) forces_.emplace_back();
    dJointFeedback& force = forces_[forces_used_++] = {};
    dJointSetFeedback(joint, &force);
    return force;
}

void OdeWorld::join_rigidly(EntityId id, Contact contact, double friction) {
    const auto free_mass = [&](EntityId entity) {
        return body(entity) == nullptr || dBodyIsKinematic(body(entity)) != 0 ? infinity : bodies_[entity].mass.mass;
    };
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
    join(id, contact, surface);
}

void OdeWorld::step() {
    stepping_ = true;
    const bool had_memory = dWorldStep(world_, step_) != 0;
    stepping_ = false;
    if (!had_memory) throw std::bad_alloc();
}

void OdeWorld::release_joints() {
    dJointGroupEmpty(joints_);
    forces_used_ = 0;
}

}  // namespace simrob
