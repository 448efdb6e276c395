// An ODE world with a body for each mover, and the contact joints of one step.
#pragma once

#include <deque>
#include <vector>

#include "physics/arena.hpp"
#include "physics/ode_library.hpp"

namespace simrob {

class OdeWorld {
public:
    explicit OdeWorld(Arena& arena);
    OdeWorld(const OdeWorld&) = delete;
    OdeWorld& operator=(const OdeWorld&) = delete;
    ~OdeWorld();

    /// Null for scenery.
    dBodyID body(EntityId id) const { return bodies_[id].id; }
    Pose pose_of(EntityId id) const;
    Vec3 velocity_at(EntityId id, const Vec3& point) const;

    /// Joins a mover to what it touches for one step. `forward` is the first friction direction, if the surface's mode
    /// asks for one. After the step, the result holds the force on the mover.
    const dJointFeedback& join(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                               const Vec3& forward = Vec3::Zero());
    /// A hard contact with plain Coulomb friction.
    void join_rigidly(EntityId id, Contact contact, double friction);

    void step();
    /// Forgets the step's joints and their forces.
    void release_joints();

private:
    struct Body {
        dBodyID id = nullptr;
        MassProperties mass;
    };

    void add_body(const Mover& mover, const MassProperties& mass);

    double step_;
    dWorldID world_ = nullptr;
    dThreadingImplementationID threading_ = nullptr;
    dJointGroupID joints_ = nullptr;
    std::vector<Body> bodies_;  ///< by EntityId
    std::deque<dJointFeedback> forces_;
    std::size_t forces_used_ = 0;
    bool stepping_ = false;
};

}  // namespace simrob
