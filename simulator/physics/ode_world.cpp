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
    dWorldSetERP(world_, 0.8);  // for robots' joints: contacts have their own
    dWorldSetMaxAngularSpeed(world_, 500);
}

OdeWorld::~OdeWorld() {
    if (stepping_) return;  // ODE failed in mid-step, and would fail again on freeing what it was using
    dJointGroupDestroy(joints_);
    dWorldDestroy(world_);
    dThreadingFreeImplementation(threading_);
}

std::span<Limb> OdeWorld::limbs_of(const Mover& mover) const {
    return arena_.is_robot(mover.id) ? arena_.vehicle(mover.id).limbs : std::span<Limb>();
}

void OdeWorld::take(Neighbours::Movers group) {
    dJointGroupEmpty(joints_);
    contact_count_ = forces_used_ = 0;
    for (const Mover* mover : group_) {
        body_of_[mover->id] = nullptr;
    }
    group_.clear();
    std::size_t pieces = 0;
    for (const std::size_t mover : group) {
        pieces += 1 + limbs_of(*group_.emplace_back(arena_.movers[mover])).size();
    }
    for (; bodies_.size() > pieces; bodies_.pop_back()) {
        dBodyDestroy(bodies_.back().id);
    }
    while (bodies_.size() < pieces) {
        dBodySetFiniteRotationMode(bodies_.emplace_back(Body{dBodyCreate(world_)}).id, 1);
    }
    load_group();
}

void OdeWorld::load_group() {
    Body* next = bodies_.data();
    for (Mover* mover : group_) {
        body_of_[mover->id] = next;
        Piece piece{mover->id};
        load(piece, mover->pose, mover->mass, mover->motion);
        for (Limb& limb : limbs_of(*mover)) {
            ++piece.part;
            load(piece, mover->pose * limb.on_body, limb.mass, limb.motion);
        }
        next += 1 + piece.part;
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
    constexpr double rolling_decay = 0.3;  // 1/s; without it a ball would roll for ever
    dBodySetAngularDamping(body.id, arena_.is_robot(piece.owner) ? 0 : rolling_decay * step_);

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

dJointID OdeWorld::add(dJointID (*create)(dWorldID, dJointGroupID), Piece one, Piece other) {
    dJointID joint = create(world_, joints_);
    dJointAttach(joint, find(one)->id, find(other)->id);
    return joint;
}

dJointID OdeWorld::add_contact(Piece piece, const Contact& contact, const dSurfaceParameters& surface,
                               const Vec3& forward) {
    dContact ode_contact{surface};
    copy_to_ode(contact.point, ode_contact.geom.pos);
    copy_to_ode(contact.normal, ode_contact.geom.normal);
    copy_to_ode(forward, ode_contact.fdir1);
    ode_contact.geom.depth = contact.depth;
    dJointID joint = dJointCreateContact(world_, joints_, &ode_contact);
    ++contact_count_;
    const Body* other = find({contact.other, contact.part});
    dJointAttach(joint, find(piece)->id, other != nullptr ? other->id : nullptr);
    if (other != nullptr && contact.other != piece.owner) {
        body_of_[piece.owner]->touches_another = body_of_[contact.other]->touches_another = true;
    }
    return joint;
}

const dJointFeedback& OdeWorld::measure(dJointID joint) {
    if (forces_used_ == forces_.size()) forces_.emplace_back();
    dJointFeedback& force = forces_[forces_used_++] = {};
    dJointSetFeedback(joint, &force);
    return force;
}

const dJointFeedback& OdeWorld::join(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                                     const Vec3& forward) {
    return measure(add_contact({id}, contact, surface, forward));
}

dJointID OdeWorld::join_rigidly(Piece piece, Contact contact, double friction) {
    const auto free_mass = [&](Piece one) { return moves(one.owner) ? find(one)->mass.mass : infinity; };
    const double mass = std::min(free_mass(piece), free_mass({contact.other, contact.part}));
    if (mass == infinity) return nullptr;
    const double gap = std::max(-contact.depth, 0.0);

    // A sliver of overlap keeps a resting contact from flickering; the rest is undone too slowly to cause a bounce.
    constexpr double allowed_overlap = 2e-4;  // m
    constexpr double fastest_recovery = 0.2;  // m/s
    constexpr double recovery_share = 0.3;    // of the overlap, in each step
    contact.depth = std::clamp(contact.depth - allowed_overlap, 0.0, fastest_recovery * step_ / recovery_share);

    // A trace of give, in proportion to the body's own, makes redundant contacts solvable.
    dSurfaceParameters surface{};
    surface.mode =
        dContactApprox1 | dContactSoftERP | dContactSoftCFM | dContactSlip1 | dContactSlip2 | dContactMotionN;
    surface.motionN = -gap / step_;
    surface.mu = friction;
    surface.soft_erp = recovery_share;
    surface.soft_cfm = 1e-3 * step_ / mass;
    surface.slip1 = surface.slip2 = 1e-5 * step_ / mass;
    return add_contact(piece, contact, surface, Vec3::Zero());
}

/// The exact solver's time grows with the cube of the contacts and joints among movers that touch each other.
bool OdeWorld::is_crowd() const {
    constexpr std::size_t most_contacts = 32;
    constexpr std::size_t most_movers = 4;
    constexpr std::size_t most_limbs = 40;
    std::size_t movers = 0;
    std::size_t limbs = 0;
    for (const Mover* mover : group_) {
        if (!body_of_[mover->id]->touches_another) continue;
        ++movers;
        limbs += limbs_of(*mover).size();
    }
    return (contact_count_ > most_contacts && movers > most_movers) || limbs > most_limbs;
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

void OdeWorld::step() {
    if (is_crowd() || !solve_exactly()) {
        // The iterative solver shuffles its rows with the one generator that ODE has for the whole process.
        static std::mutex generator;
        const std::lock_guard lock(generator);
        dRandSetSeed(0);
        dWorldSetQuickStepNumIterations(world_, bodies_.size() > group_.size() ? 200 : 20);  // joints need many more
        solve(dWorldQuickStep);
    }
    for (Body& body : bodies_) {
        body.centre = Vec3(dBodyGetPosition(body.id));
        *body.motion = {Vec3(dBodyGetLinearVel(body.id)), Vec3(dBodyGetAngularVel(body.id))};
    }
}

}  // namespace simrob
