// Finds what each mover touches. Both engines use it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "physics/arena.hpp"

struct dxGeom;

namespace simrob {

class Collider {
public:
    explicit Collider(Arena& arena);

    /// Finds, for each mover, the others that are within `slack` of it. Call whenever they have moved.
    void find_neighbours(double slack);

    /// Whether a contact between two movers is reported to both, or only to the one with the higher id.
    enum class Pairs { to_both, once };

    // `mover` indexes Arena::movers. A result lasts until the next call.
    std::span<const Contact> hull_contacts(std::size_t mover, Pairs pairs);
    /// Includes surfaces up to `margin` away.
    std::span<const Contact> tyre_contacts(std::size_t mover, std::size_t wheel, double margin, Pairs pairs);

private:
    using Geom = std::unique_ptr<dxGeom, void (*)(dxGeom*)>;

    dxGeom* as_geom(const PlacedShape& solid, std::size_t slot);
    void touch_shape(const PlacedShape& solid, const OwnedShape& other);

    Arena& arena_;
    std::vector<Geom> geoms_;  ///< two of each kind of shape, reused for every pair
    std::vector<Bounds> bounds_;
    std::vector<std::size_t> by_least_x_;
    std::vector<std::vector<Mover*>> neighbours_;
    std::vector<Facet> facets_;
    std::vector<Contact> contacts_;
};

/// Whether a tyre meets a surface so steeply that it runs into it, rather than stands on it.
bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact);

}  // namespace simrob
