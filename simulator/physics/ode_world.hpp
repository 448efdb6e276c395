// An ODE world that takes one group of movers through one step. Between steps all state is the movers' own, so any
// thread can take any group.
#pragma once

#include <deque>
#include <vector>

#include "physics/neighbours.hpp"
#include "physics/ode_library.hpp"

namespace simrob {

class OdeWorld {
public:
    explicit OdeWorld(Arena& arena);
    OdeWorld(const OdeWorld&) = delete;
    OdeWorld& operator=(const OdeWorld&) = delete;
    ~OdeWorld();

    /// Gives each a body, and forgets the last group with its joints and forces. All else is fixed.
    void take(Neighbours::Movers group);

    bool moves(EntityId id) const { return body_of_[id] != nullptr; }
    /// Of a point of one thing, against another.
    Vec3 relative_velocity(EntityId id, const Contact& contact) const {
        return velocity_at(id, contact.point) - velocity_at(contact.other, contact.point);
    }
    Vec3 velocity_at(EntityId id, const Vec3& point) const {
        if (!moves(id)) return Vec3::Zero();
        const auto& [linear, angular] = body_of_[id]->mover->motion;
        return linear + angular.cross(point - body_of_[id]->centre);
    }

    /// Joins a mover to what it touches. `forward` is the first friction direction, if the surface's mode
    /// asks for one. After the step, the result holds the force on the mover.
    const dJointFeedback& join(EntityId id, const Contact& contact, const dSurfaceParameters& surface,
                               const Vec3& forward);
    /// A hard contact with plain Coulomb friction.
    void join_rigidly(EntityId id, Contact contact, double friction);

    /// Changes the movers' motions. Their new poses are for the caller to give them.
    void step();
    Pose pose_of(EntityId id) const;

private:
    struct Body {
        dBodyID id = nullptr;
        MassProperties mass;  ///< as ODE has it, which is slow to change
        Mover* mover = nullptr;
        Vec3 centre = Vec3::Zero();  ///< of mass, in the world
        bool touches_another = false;
    };

    void load(Body& body, Mover& mover);
    dJointID add_joint(EntityId id, const Contact& contact, const dSurfaceParameters& surface, const Vec3& forward);
    bool is_crowd() const;
    void solve(int (*solver)(dWorldID, dReal));
    /// Rounding can defeat it, even for a robot at rest. The bodies are then as they were.
    bool solve_exactly();

    Arena& arena_;
    double step_;
    dWorldID world_ = nullptr;
    dThreadingImplementationID threading_ = nullptr;
    dJointGroupID joints_ = nullptr;
    std::size_t joint_count_ = 0;
    std::vector<Body> bodies_;
    std::vector<Body*> body_of_;  ///< by EntityId
    std::deque<dJointFeedback> forces_;
    std::size_t forces_used_ = 0;
    bool stepping_ = false;
};

}  // namespace simrob
