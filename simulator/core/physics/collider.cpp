#include "core/physics/collider.hpp"

#include <algorithm>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

constexpr double steepest_ramp = 0.819;  // cos 35 deg

}  // namespace

Sweep Collider::sweep_of(const Motion& motion, double radius) const {
    if (lookahead_.step == 0) return {};
    return {motion.linear * lookahead_.step, motion.angular.norm() * radius * lookahead_.step};
}

Sweep Collider::between(const Sweep& own, const Sweep& other) const {
    return {own.travel - other.travel, own.reach + other.reach + lookahead_.allowance()};
}

void Collider::append_shapes(const MovingBody& body, std::vector<SweptShape>& shapes) const {
    const Sweep sweep = sweep_of(body.motion, body.radius);
    for (const HullPart& part : body.hull) {
        shapes.push_back({part.placed(body.pose, body.id), sweep});
    }
    if (!world_state_.is_robot(body.id)) return;
    std::uint32_t number = 0;
    for (const Limb& limb : world_state_.vehicle(body.id).limbs) {
        ++number;
        for (const HullPart& part : limb.hull) {
            shapes.push_back(
                {part.placed(body.pose * limb.on_body, body.id, number), sweep_of(limb.motion, limb.radius)});
        }
    }
}

const std::vector<Collider::SweptShape>& Collider::own_shapes() {
    if (own_shapes_.empty()) append_shapes(*self_, own_shapes_);
    return own_shapes_;
}

void Collider::look_at(std::size_t body, const Lookahead& lookahead) {
    body_ = body;
    self_ = &world_state_.body(body);
    lookahead_ = lookahead;
    own_shapes_.clear();
    margin_ = lookahead.step > 0 ? between(sweep_of(self_->motion, self_->radius), {}).margin() : 0;
    world_state_.body(body).nearby.follow(world_state_.geometry(), self_->pose, self_->extent, margin_);
    gather_shapes();
}

/// Tyres meet hulls and other robots' wheels. If a contact is reported once, that of a hull and a wheel is the wheel's.
void Collider::gather_shapes() {
    for_hull_.clear();
    for_tyres_.clear();
    std::ranges::copy(self_->nearby.curved(), std::back_inserter(for_tyres_));
    for (const std::size_t neighbour : neighbours_.of(body_)) {
        const MovingBody& other = world_state_.body(neighbour);
        if (is_guided(*self_) && is_guided(other)) continue;  // they pass through each other
        const PlacedShape around{Shape::box(other.extent.sizes()), other.pose * Pose{other.extent.center()}};
        const double margin = margin_ + sweep_of(other.motion, other.radius).margin();
        if (!may_meet(around, grown(self_->extent, margin), self_->pose)) continue;
        const std::size_t earlier = for_hull_.size();
        append_shapes(other, for_hull_);
        for (const SweptShape& added : std::span(for_hull_).subspan(earlier)) {
            for_tyres_.push_back(added.shape);
        }
        if (pairs_ == Pairs::once && other.id > self_->id) {
            for_hull_.resize(earlier);
        } else if (world_state_.is_robot(other.id)) {
            gather_wheels(world_state_.vehicle(other.id));
        }
    }
    for (const PersonBody& person : lookahead_.people) {
        for_hull_.push_back({{person.solid, person.id}, sweep_of(person.motion, 0)});
        for_tyres_.push_back(for_hull_.back().shape);
    }
}

void Collider::gather_wheels(const Vehicle& robot) {
    for (std::size_t i = 0; i < robot.chassis.drive->wheels.size(); ++i) {
        const OwnedShape wheel = robot.wheel_shape(i);
        if (!may_meet(wheel.solid, self_->extent, self_->pose)) continue;
        for_tyres_.push_back(wheel);
        if (pairs_ == Pairs::to_both) for_hull_.push_back({{wheel.solid, wheel.owner, wheel_part}});
    }
}

bool Collider::is_clear_above(double height) const {
    return for_tyres_.empty() && self_->nearby.top() <= height;
}

bool Collider::has_only_ground_under(std::size_t wheel) const {
    const Vehicle& vehicle = world_state_.vehicle(self_->id);
    const Vec3 hub = vehicle.pose.to_parent(vehicle.chassis.true_hub(wheel, vehicle.wheels[wheel].compression));
    const double radius = vehicle.chassis.struts[wheel].wheel.radius;
    const auto is_in_reach = [&](const PlacedShape& solid) {
        return solid.shape.contains(solid.pose.to_local(hub), radius);
    };
    return !self_->nearby.has_meshes() && self_->nearby.has_ground() &&
           std::ranges::none_of(self_->nearby.solids(), is_in_reach, &OwnedShape::solid) &&
           std::ranges::none_of(for_tyres_, is_in_reach, &OwnedShape::solid);
}

void Collider::add_obstacles(const SweptShape& own) {
    finder_.begin(own.shape);
    for (const SweptShape& other : for_hull_) {
        finder_.add(other.shape, between(own.sweep, other.sweep));
    }
    if (is_guided(*self_)) return;  // a door slides into its wall

    const StaticGeometry& geometry = world_state_.geometry();
    const Sweep sweep = between(own.sweep, {});
    if (geometry.has_ground()) finder_.add_ground(geometry.ground_id(), sweep);
    for (const OwnedShape& solid : self_->nearby.solids()) {
        finder_.add(solid, sweep);
    }
    if (!self_->nearby.has_meshes()) return;
    const Bounds around = own.shape.solid.bounds();
    const double margin = sweep.margin() + 2 * seam_height;
    if (around.min().z() + std::min(sweep.travel.z(), 0.0) - sweep.reach > self_->nearby.top() + 2 * seam_height)
        return;
    for (const Facet& facet : self_->nearby.facets_near(around, margin, sifted_)) {
        if (geometry.is_mesh(facet.owner)) finder_.add(facet, sweep);
    }
}

void Collider::finish_shape() {
    finder_.finish(contacts_);
    if (lookahead_.step == 0) std::erase_if(contacts_, [](const Contact& one) { return one.depth < edge_tolerance; });
}

std::span<const Contact> Collider::hull_contacts() {
    contacts_.clear();
    const bool is_in_the_open = for_hull_.empty() && self_->nearby.solids().empty();
    const double highest = std::max(self_->nearby.top(), 0.0) + margin_ + 2 * seam_height;
    const Vec3 up = self_->pose.rotation.row(2);
    for (std::size_t i = 0; i < self_->hull.size(); ++i) {
        const HullPart& part = self_->hull[i];
        const double lowest = self_->pose.position.z() + up.dot(part.pose.position) -
                              part.pose.turn_to_local(up).cwiseAbs().dot(part.shape.half_size);
        if (is_in_the_open && lowest > highest) continue;
        add_obstacles(own_shapes()[i]);
        finish_shape();
    }
    return contacts_;
}

std::span<const Contact> Collider::limb_contacts(std::uint32_t part) {
    const std::vector<bool>& collides_with = world_state_.vehicle(self_->id).limbs[part - 1].collides_with;
    contacts_.clear();
    for (const SweptShape& own : own_shapes()) {
        if (own.shape.part != part) continue;
        add_obstacles(own);
        for (const SweptShape& other : own_shapes_) {
            if (other.shape.part < part && collides_with[other.shape.part])
                finder_.add(other.shape, between(own.sweep, other.sweep));
        }
        finish_shape();
    }
    return contacts_;
}

std::span<const Contact> Collider::tyre_contacts(const Spheroid& tyre, double margin) {
    const Vec3& hub = tyre.pose.position;
    contacts_.clear();
    const bool is_on_bare_ground = self_->nearby.has_bare_ground_at(hub, tyre.radius + margin);
    if (is_on_bare_ground && for_tyres_.empty()) {
        touch_ground(tyre, margin, world_state_.geometry().ground_id(), contacts_);
        return contacts_;
    }
    const Vec3 up = self_->pose.rotation.col(2);
    const Vec3 reach = Vec3(tyre.radius, tyre.half_width, tyre.radius) * (1 + margin / tyre.radius);
    facets_.clear();
    for (const OwnedShape& shape : for_tyres_) {
        if (!shape.solid.shape.contains(shape.solid.pose.to_local(hub), reach.x()) ||
            !may_meet(shape.solid, Bounds(-reach, reach), tyre.pose)) {
            continue;
        }
        if (shape.mesh != nullptr) {
            shape.mesh->collect(shape, hub, reach.x(), facets_);
        } else {
            // A tyre only bumps into a robot, and never rolls over it.
            append_facets(shape, hub, -up, facets_, world_state_.is_robot(shape.owner) ? Detail::coarse : Detail::fine);
        }
    }
    const auto of_fixed = self_->nearby.facets_near(Bounds(hub), tyre.radius + margin, sifted_);
    if (!facets_.empty()) facets_.insert(facets_.end(), of_fixed.begin(), of_fixed.end());
    touch_facets(tyre, margin, facets_.empty() ? of_fixed : facets_, contacts_);
    return contacts_;
}

bool is_obstacle(const Vehicle& vehicle, const Contact& tyre_contact) {
    return tyre_contact.normal.dot(vehicle.pose.rotation.col(2)) < steepest_ramp;
}

bool is_too_steep_for_feet(const Contact& contact) {
    return contact.normal.z() < steepest_ramp;
}

}  // namespace simrob::host
