#include "physics/collider.hpp"

#include <algorithm>
#include <numeric>

#include "physics/ode_library.hpp"

namespace simrob {

Collider::Collider(Arena& arena)
    : arena_(arena), bounds_(arena.movers.size()), by_least_x_(arena.movers.size()), neighbours_(arena.movers.size()) {
    start_ode();
    std::iota(by_least_x_.begin(), by_least_x_.end(), 0);
    for (int slot = 0; slot < 2; ++slot) {  // in the order of Shape::Kind
        geoms_.emplace_back(dCreateBox(nullptr, 1, 1, 1), dGeomDestroy);
        geoms_.emplace_back(dCreateCylinder(nullptr, 1, 1), dGeomDestroy);
        geoms_.emplace_back(dCreateSphere(nullptr, 1), dGeomDestroy);
    }
}

void Collider::find_neighbours(double slack) {
    if (bounds_.size() < 2) return;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
        bounds_[i] = arena_.movers[i]->bounds();
        bounds_[i].max().array() += slack;
        neighbours_[i].clear();
    }
    std::ranges::sort(by_least_x_, {}, [&](std::size_t i) { return bounds_[i].min().x(); });
    for (auto first = by_least_x_.begin(); first != by_least_x_.end(); ++first) {
        for (auto second = first + 1;
             second != by_least_x_.end() && bounds_[*second].min().x() <= bounds_[*first].max().x(); ++second) {
            if (!bounds_[*first].intersects(bounds_[*second])) continue;
            neighbours_[*first].push_back(arena_.movers[*second]);
            neighbours_[*second].push_back(arena_.movers[*first]);
        }
    }
    // In a fixed order, so that far-away movers cannot change a result.
    for (std::vector<Mover*>& list : neighbours_) {
        std::ranges::sort(list, {}, &Mover::id);
    }
}

dxGeom* Collider::as_geom(const PlacedShape& solid, std::size_t slot) {
    const auto& [shape, pose] = solid;
    dGeomID geom = geoms_[3 * slot + static_cast<std::size_t>(shape.kind)].get();
    const Vec3 size = 2 * shape.half_size;
    if (shape.kind == Shape::Kind::box) dGeomBoxSetLengths(geom, size.x(), size.y(), size.z());
    if (shape.kind == Shape::Kind::cylinder) dGeomCylinderSetParams(geom, shape.radius(), size.z());
    if (shape.kind == Shape::Kind::sphere) dGeomSphereSetRadius(geom, shape.radius());
    dGeomSetPosition(geom, pose.position.x(), pose.position.y(), pose.position.z());
    dGeomSetRotation(geom, to_ode(pose.rotation).data());
    return geom;
}

void Collider::touch_shape(const PlacedShape& solid, const OwnedShape& other) {
    if (!solid.bounds().intersects(other.solid.bounds())) return;
    constexpr int most_contacts = 4;
    std::array<dContactGeom, most_contacts> found{};
    const int count =
        dCollide(as_geom(solid, 0), as_geom(other.solid, 1), most_contacts, found.data(), sizeof(dContactGeom));
    for (const dContactGeom& contact : std::span(found.data(), count)) {
        const Vec3 normal(contact.normal);
        const bool usable = normal.norm() > 0.5 && Vec3(contact.pos).allFinite() && contact.depth >= 0;
        if (usable) contacts_.push_back({Vec3(contact.pos), normal.normalized(), contact.depth, other.owner});
    }
}

std::span<const Contact> Collider::hull_contacts(std::size_t mover, Pairs pairs) {
    contacts_.clear();
    Mover& self = *arena_.movers[mover];
    const Nearby& nearby = self.surroundings(arena_.scenery);
    for (const PlacedShape& part : self.hull) {
        const PlacedShape solid = self.placed(part).solid;
        touch_facets(solid, nearby.facets, contacts_);
        for (const OwnedShape& shape : nearby.curved) {
            touch_shape(solid, shape);
        }
        for (const Mover* other : neighbours_[mover]) {
            if (pairs == Pairs::once && other->id > self.id) continue;
            for (const PlacedShape& other_part : other->hull) {
                touch_shape(solid, other->placed(other_part));
            }
        }
    }
    return contacts_;
}

std::span<const Contact> Collider::tyre_contacts(std::size_t mover, std::size_t wheel, double margin, Pairs pairs) {
    Vehicle& self = arena_.vehicle(arena_.movers[mover]->id);
    const Spheroid tyre = self.tyre(wheel);
    const Vec3& hub = tyre.pose.position;
    const Nearby& nearby = self.surroundings(arena_.scenery);

    facets_.clear();
    const auto add_if_near = [&](const OwnedShape& shape) {
        if (shape.solid.shape.contains(shape.solid.pose.to_local(hub), tyre.radius + margin)) {
            append_facets(shape, hub, -self.pose.rotation.col(2), facets_);
        }
    };
    std::ranges::for_each(nearby.curved, add_if_near);
    for (const Mover* other : neighbours_[mover]) {
        for (const PlacedShape& part : other->hull) {
            add_if_near(other->placed(part));
        }
        if (!arena_.is_robot(other->id) || (pairs == Pairs::once && other->id > self.id)) continue;
        const Vehicle& robot = arena_.vehicle(other->id);
        for (std::size_t i = 0; i < robot.chassis.drive->wheels.size(); ++i) {
            const PlacedShape cylinder = robot.chassis.drive->wheels[i].cylinder();
            add_if_near({{cylinder.shape, robot.hub_pose(i) * cylinder.pose}, robot.id});
        }
    }
    if (!facets_.empty()) facets_.insert(facets_.end(), nearby.facets.begin(), nearby.facets.end());

    contacts_.clear();
    touch_facets(tyre, margin, facets_.empty() ? nearby.facets : facets_, contacts_);
    // A surface above the hub is the hull's business. It may be a floor that a small wheel sank through on landing.
    std::erase_if(contacts_,
                  [&](const Contact& contact) { return contact.normal.dot(self.pose.rotation.col(2)) < -0.7; });
    return contacts_;
}

bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact) {
    constexpr double steepest_ramp = 0.819;  // cos 35 deg
    return tyre_contact.normal.dot(vehicle.pose.rotation.col(2)) < steepest_ramp;
}

}  // namespace simrob
