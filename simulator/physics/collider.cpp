#include "physics/collider.hpp"

#include <algorithm>
#include <array>

#include "physics/ode_library.hpp"

namespace simrob {

namespace {

constexpr double steepest_ramp = 0.819;  // cos 35 deg

/// False only if a solid misses a box that is given in the frame `pose`.
bool may_meet(const PlacedShape& solid, const Bounds& box, const Pose& pose) {
    const Pose inside = pose.relative(solid.pose);
    const Vec3& half = solid.shape.half_size;
    return box.intersects(PlacedShape{solid.shape, inside}.bounds()) &&
           Bounds(-half, half).intersects(transformed(box, inside.relative({})));
}

}  // namespace

Collider::Collider(Arena& arena, const Neighbours& neighbours, Pairs pairs)
    : arena_(arena), neighbours_(neighbours), pairs_(pairs) {
    start_ode();

    for (int slot = 0; slot < 2; ++slot) {  // in the order of Shape::Kind
        geoms_.emplace_back(dCreateBox(nullptr, 1, 1, 1), dGeomDestroy);
        geoms_.emplace_back(dCreateCylinder(nullptr, 1, 1), dGeomDestroy);
        geoms_.emplace_back(dCreateSphere(nullptr, 1), dGeomDestroy);
    }
}

void Collider::look_at(std::size_t mover) {
    mover_ = mover;
    self_ = arena_.movers[mover];
    arena_.movers[mover]->surroundings.follow(arena_.scenery, self_->pose, self_->extent);
    gather_shapes();
    if (!arena_.is_robot(self_->id) || arena_.vehicle(self_->id).limbs.empty()) return;

    own_shapes_.clear();
    for (const PlacedShape& part : self_->hull) {
        own_shapes_.push_back(self_->placed(part));
    }
    arena_.vehicle(self_->id).append_limb_shapes(own_shapes_);
    own_bounds_.resize(own_shapes_.size());
    std::ranges::transform(own_shapes_, own_bounds_.begin(), [](const OwnedShape& own) { return own.solid.bounds(); });
}

/// Tyres meet hulls and other robots' wheels. Hulls meet only hulls, since the tyre's owner reports the rest.
void Collider::gather_shapes() {
    for_hull_ = for_tyres_ = self_->surroundings.curved();
    for (const std::size_t neighbour : neighbours_.of(mover_)) {
        const Mover& other = *arena_.movers[neighbour];
        const PlacedShape around = other.placed({Shape::box(other.extent.sizes()), {other.extent.center()}}).solid;
        if (!may_meet(around, self_->extent, self_->pose)) continue;
        for (const PlacedShape& part : other.hull) {
            for_tyres_.push_back(other.placed(part));
            if (is_reported(other.id)) for_hull_.push_back(for_tyres_.back());
        }
        if (arena_.is_robot(other.id)) gather_from_robot(arena_.vehicle(other.id));
    }
}

void Collider::gather_from_robot(const Vehicle& robot) {
    robot.append_limb_shapes(for_tyres_);
    if (!is_reported(robot.id)) return;
    robot.append_limb_shapes(for_hull_);
    for (std::size_t i = 0; i < robot.chassis.drive->wheels.size(); ++i) {
        const PlacedShape cylinder = robot.chassis.drive->wheels[i].cylinder();
        const OwnedShape wheel{{cylinder.shape, robot.hub_pose(i) * cylinder.pose}, robot.id};
        if (may_meet(wheel.solid, self_->extent, self_->pose)) for_tyres_.push_back(wheel);
    }
}

bool Collider::is_clear_above(double height) const {
    return for_tyres_.empty() && self_->surroundings.top() <= height;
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
        if (usable)
            contacts_.push_back({Vec3(contact.pos), normal.normalized(), contact.depth, other.owner, other.part});
    }
}

void Collider::touch_scenery(const PlacedShape& solid) {
    const Bounds around = solid.bounds();
    if (around.min().z() > self_->surroundings.top()) return;
    touch_facets(solid, self_->surroundings.facets_near(around, 0, sifted_), contacts_);
}

std::span<const Contact> Collider::hull_contacts() {
    contacts_.clear();
    for (const PlacedShape& part : self_->hull) {
        const PlacedShape solid = self_->placed(part).solid;
        touch_scenery(solid);
        for (const OwnedShape& shape : for_hull_) {
            touch_shape(solid, shape);
        }
    }
    return contacts_;
}

std::span<const Contact> Collider::limb_contacts(std::uint32_t part, double margin) {
    const std::vector<bool>& collides_with = arena_.vehicle(self_->id).limbs[part - 1].collides_with;
    contacts_.clear();
    for (std::size_t own = 0; own < own_shapes_.size(); ++own) {
        if (own_shapes_[own].part != part) continue;
        const PlacedShape& solid = own_shapes_[own].solid;
        const std::size_t earlier = contacts_.size();
        touch_scenery({solid.shape, {solid.pose.position - margin * Vec3::UnitZ(), solid.pose.rotation}});
        for (Contact& contact : std::span(contacts_).subspan(earlier)) {
            contact.point += margin * Vec3::UnitZ() - contact.depth * contact.normal;  // back to the limb's own skin
            contact.depth -= margin * contact.normal.z();
        }
        for (const OwnedShape& shape : for_hull_) {
            touch_shape(solid, shape);
        }
        for (std::size_t other = 0; own_shapes_[other].part < part; ++other) {
            if (!collides_with[own_shapes_[other].part] || !own_bounds_[own].intersects(own_bounds_[other])) continue;
            touch_shape(solid, own_shapes_[other]);
        }
    }
    return contacts_;
}

std::span<const Contact> Collider::tyre_contacts(const Spheroid& tyre, double margin) {
    const Vec3 up = self_->pose.rotation.col(2);
    const Vec3& hub = tyre.pose.position;
    const Vec3 reach = Vec3(tyre.radius, tyre.half_width, tyre.radius) * (1 + margin / tyre.radius);

    facets_.clear();
    for (const OwnedShape& shape : for_tyres_) {
        if (shape.solid.shape.contains(shape.solid.pose.to_local(hub), reach.x()) &&
            may_meet(shape.solid, Bounds(-reach, reach), tyre.pose)) {
            append_facets(shape, hub, -up, facets_);
        }
    }
    const auto of_scenery = self_->surroundings.facets_near(Bounds(hub), tyre.radius + margin, sifted_);
    if (!facets_.empty()) facets_.insert(facets_.end(), of_scenery.begin(), of_scenery.end());

    contacts_.clear();
    touch_facets(tyre, margin, facets_.empty() ? of_scenery : facets_, contacts_);
    // A surface above the hub is the hull's business. It may be a floor that a small wheel sank through on landing.
    std::erase_if(contacts_, [&](const Contact& contact) { return contact.normal.dot(up) < -0.7; });
    return contacts_;
}

bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact) {
    return tyre_contact.normal.dot(vehicle.pose.rotation.col(2)) < steepest_ramp;
}

bool is_too_steep_for_feet(const Contact& contact) {
    return contact.normal.z() < steepest_ramp;
}

}  // namespace simrob
