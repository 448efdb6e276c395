// Finds what one body after another touches. Both engines use it, with one for each thread.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/contact_finder.hpp"
#include "core/physics/person_bodies.hpp"

namespace simrob::host {

/// How far ahead to look for contacts. By default, only for those that there are.
struct Lookahead {
    double step = 0;
    double push = 0;  ///< how far another body may push this one in that time
    std::span<const PersonBody> people;

    /// The gap that may close within the step, whatever the motion is at its start.
    double allowance() const { return step > 0 ? 2 * seam_height + gravity * step * step + push : 0; }
};

/// Contact::part where a hull meets another robot's wheel.
inline constexpr std::uint32_t wheel_part = UINT32_MAX;

class Collider {
public:
    /// Whether a contact between two bodies is reported to both, or only to the one with the higher id.
    enum class Pairs { to_both, once };

    /// `world_state` and `neighbours` must outlive it.
    Collider(WorldState& world_state, const Neighbours& neighbours, Pairs pairs)
        : world_state_(world_state), neighbours_(neighbours), pairs_(pairs) {}

    /// Turns to one of WorldState::body, where it now is. A result below lasts until the next call of any kind.
    void look_at(std::size_t body, const Lookahead& lookahead = {});

    /// Whether nothing around it rises above a height.
    bool is_clear_above(double height) const;

    /// Whether a robot's wheel can touch nothing but the level ground.
    bool has_only_ground_under(std::size_t wheel) const;

    std::span<const Contact> hull_contacts();

    /// Of a robot's limb, and with its own robot too. `part` is as OwnedShape::part.
    std::span<const Contact> limb_contacts(std::uint32_t part);

    /// Includes surfaces up to `margin` away.
    std::span<const Contact> tyre_contacts(const Spheroid& tyre, double margin);

private:
    /// A shape with its motion within the step.
    struct SweptShape {
        OwnedShape shape;
        Sweep sweep;
    };

    Sweep sweep_of(const Motion& motion, double radius) const;
    Sweep between(const Sweep& own, const Sweep& other) const;
    void append_shapes(const MovingBody& body, std::vector<SweptShape>& shapes) const;
    const std::vector<SweptShape>& own_shapes();
    bool is_guided(const MovingBody& body) const {
        return body.mass.mass == infinity && !world_state_.is_robot(body.id);
    }
    void gather_shapes();
    void gather_wheels(const Vehicle& robot);
    void add_obstacles(const SweptShape& own);
    void finish_shape();

    WorldState& world_state_;
    const Neighbours& neighbours_;
    Pairs pairs_;
    ContactFinder finder_;

    // Of the body that it is looking at.
    std::size_t body_ = 0;
    const MovingBody* self_ = nullptr;
    Lookahead lookahead_;
    double margin_ = 0;                   ///< the most that it moves within the step
    std::vector<SweptShape> own_shapes_;  ///< its hull, and then its limbs; placed when first needed
    std::vector<SweptShape> for_hull_;    ///< the moving solids that can reach into its box
    std::vector<OwnedShape> for_tyres_;
    std::vector<Facet> sifted_;
    std::vector<Facet> facets_;
    std::vector<Contact> contacts_;
};

/// Whether a tyre meets a surface so steeply that it runs into it, rather than stands on it.
bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact);

/// The same for a foot, however its robot leans.
bool is_too_steep_for_feet(const Contact& contact);

}  // namespace simrob::host
