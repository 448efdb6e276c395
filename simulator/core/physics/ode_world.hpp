// An ODE world that takes one group of bodies through one step. Between steps all state is the bodies' own, so any
// thread can take any group.
#pragma once

#include <deque>
#include <vector>

#include "core/physics/ode_library.hpp"
#include "core/physics/person_bodies.hpp"
#include "core/physics/soft_contact.hpp"

namespace simrob::host {

/// A rigid piece of a body, or a person.
struct Piece {
    EntityId owner = 0;
    std::uint32_t part = 0;  ///< as OwnedShape::part
};

class OdeWorld {
public:
    explicit OdeWorld(WorldState& world_state);
    OdeWorld(const OdeWorld&) = delete;
    OdeWorld& operator=(const OdeWorld&) = delete;
    ~OdeWorld();

    /// Gives each piece of each a body, and forgets the last group with its joints and forces. All else is fixed.
    void take(Neighbours::Bodies group, std::span<PersonBody> people, double step, bool is_retry);

    double step_size() const { return step_; }
    bool moves(EntityId id) const { return body_of_[id] != nullptr; }

    /// Of a point of one thing, against another.
    Vec3 relative_velocity(Piece piece, const Contact& contact) const {
        return velocity_at(piece, contact.point) - velocity_at({contact.other, contact.part}, contact.point);
    }
    Vec3 velocity_at(Piece piece, const Vec3& point) const {
        const Body* body = find(piece);
        return body == nullptr ? Vec3::Zero()
                               : Vec3(body->motion->linear + body->motion->angular.cross(point - body->centre));
    }

    /// Whether a contact's gap is small enough to close within the step. `allowance` is as Lookahead's.
    bool may_close(Piece piece, const Contact& contact, double allowance) const;

    /// Returns its number, for `force_at`.
    std::size_t join(const SoftContact& contact) {
        soft_contacts_.push_back(contact);
        return soft_contacts_.size() - 1;
    }
    /// After the step.
    const Vec3& force_at(std::size_t soft_contact) const { return soft_contacts_[soft_contact].force; }

    /// A hard contact with plain Coulomb friction. Across a gap, it lets that close and no more. Returns null between
    /// two things that nothing can push.
    dJointID join_rigidly(Piece piece, Contact contact, double friction);

    /// Resists a body's turning with a steady torque.
    void resist_turning(EntityId id, double torque);

    /// Adds a joint of any of ODE's kinds, until the next `take`.
    dJointID add(dJointID (*create)(dWorldID, dJointGroupID), Piece one, Piece other);
    /// After the step, the result holds what the joint did to its first piece.
    const dJointFeedback& measure(dJointID joint);
    void place(Piece piece, const Pose& pose);

    /// Changes the bodies' motions. Their new poses are for the caller to give them.
    /// False if it has changed nothing and needs a retry: take the group again, and join it in the same order.
    bool step();
    /// Otherwise the step was solved by iteration, in which things at rest tremble a little.
    bool was_exact() const { return was_exact_; }
    Pose pose_of(Piece piece) const;

private:
    struct Body {
        dBodyID id = nullptr;
        MassProperties mass;  ///< as ODE has it, which is slow to change
        Motion* motion = nullptr;
        Vec3 centre = Vec3::Zero();  ///< of mass, in the world
        bool touches_another = false;
    };

    /// A rigid contact that was sliding when the step began.
    struct Slide {
        std::size_t number = 0;  ///< among the step's contacts
        dJointID joint = nullptr;
        Vec3 point;
        Mat3 axes;  ///< along the sliding, across it, and the normal
    };

    /// The part of an object's mesh is no piece.
    Body* find(Piece piece) const {
        return moves(piece.owner) ? body_of_[piece.owner] + (world_state_.is_robot(piece.owner) ? piece.part : 0)
                                  : nullptr;
    }
    std::span<Limb> limbs_of(const MovingBody& moving_body) const;
    bool can_stall(const MovingBody& moving_body) const;
    void load_group();
    void load(Piece piece, const Pose& pose, const MassProperties& mass, Motion& motion);
    dJointGroupID joint_group();
    void add_linear_motor(EntityId id, const Mat3& axes, double speed, const Vec3& most_forces);
    void drive_guided(const MovingBody& moving_body);
    void hold_person(const PersonBody& person);
    dJointID add_contact(Piece piece, const Contact& contact, const dSurfaceParameters& surface, const Vec3& forward);
    /// A lone vehicle that only its tyres hold needs no joints: ODE gets their forces. False if it is not such.
    bool step_on_tyres();
    bool step_with_joints();
    dJointID add_contact(const SoftContact& soft);
    /// For the iterative solver, or 0 for the exact one.
    int iterations() const;
    void solve(int (*solver)(dWorldID, dReal));
    /// Rounding can defeat it, even for a robot at rest. The bodies are then as they were.
    bool solve_exactly();
    /// After a solution. Whether any contact held sideways though it slid.
    bool find_side_slips();

    WorldState& world_state_;
    double step_ = 0;
    int attempt_ = 0;  ///< how often the exact solver has failed in this step
    std::vector<Slide> slides_;
    std::vector<double> side_slips_;  ///< m/s for each newton, by contact; empty until a step is retried for them
    dWorldID world_ = nullptr;
    dThreadingImplementationID threading_ = nullptr;
    dJointGroupID joints_ = nullptr;
    bool has_joints_ = false;
    std::size_t contact_count_ = 0;
    std::vector<SoftContact> soft_contacts_;
    std::vector<const dJointFeedback*> soft_forces_;
    std::vector<MovingBody*> group_;
    std::span<PersonBody> people_;
    double heaviest_ = 0;         ///< the greatest mass among them that can be pushed
    double whole_mass_ = 0;       ///< and the sum
    std::vector<Body> bodies_;    ///< for each body, its own and then those of its limbs; then the people's
    std::vector<Body*> body_of_;  ///< by EntityId
    std::vector<EntityId> owners_;
    std::deque<dJointFeedback> forces_;
    std::size_t forces_used_ = 0;
    bool stepping_ = false;
    bool was_exact_ = true;
};

}  // namespace simrob::host
