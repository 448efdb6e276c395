// Finds what one mover after another touches. Both engines use it, with one for each thread.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/neighbours.hpp"

struct dxGeom;

namespace simrob {

class Collider {
public:
    /// Whether a contact between two movers is reported to both, or only to the one with the higher id.
    enum class Pairs { to_both, once };

    /// `arena` and `neighbours` must outlive it.
    Collider(Arena& arena, const Neighbours& neighbours, Pairs pairs);

    /// Turns to one of Arena::movers, where it now is. A result below lasts until the next call of any kind.
    void look_at(std::size_t mover);

    /// Whether nothing around it rises above a height.
    bool is_clear_above(double height) const;
    std::span<const Contact> hull_contacts();
    /// Of a robot's limb, and with its own robot too. `part` is as OwnedShape::part. Includes the floor up to `margin`
    /// below it.
    std::span<const Contact> limb_contacts(std::uint32_t part, double margin);
    /// Includes surfaces up to `margin` away.
    std::span<const Contact> tyre_contacts(const Spheroid& tyre, double margin);

private:
    using Geom = std::unique_ptr<dxGeom, void (*)(dxGeom*)>;

    dxGeom* as_geom(const PlacedShape& solid, std::size_t slot);
    void touch_shape(const PlacedShape& solid, const OwnedShape& other);
    void gather_shapes();
    void gather_from_robot(const Vehicle& robot);
    void touch_scenery(const PlacedShape& solid);
    bool is_reported(EntityId other) const { return pairs_ == Pairs::to_both || other < self_->id; }

    Arena& arena_;
    const Neighbours& neighbours_;
    Pairs pairs_;
    std::vector<Geom> geoms_;  ///< two of each kind of shape, reused for every pair

    // Of the mover that it is looking at.
    std::size_t mover_ = 0;
    const Mover* self_ = nullptr;

    std::vector<OwnedShape> for_hull_;  ///< the solids that reach into its box
    std::vector<OwnedShape> for_tyres_;
    std::vector<OwnedShape> own_shapes_;  ///< its hull and limbs, if it has limbs
    std::vector<Bounds> own_bounds_;      ///< around each

    std::vector<Facet> sifted_;
    std::vector<Facet> facets_;
    std::vector<Contact> contacts_;
};

/// Whether a tyre meets a surface so steeply that it runs into it, rather than stands on it.
bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact);
/// The same for a foot, however its robot leans.
bool is_too_steep_for_feet(const Contact& contact);

}  // namespace simrob
