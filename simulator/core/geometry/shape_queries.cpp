#include "core/geometry/shape_queries.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/mesh.hpp"

namespace simrob::host {
namespace {

/// The stretch of a ray that is inside every region tested so far.
struct Span {
    double enter = 0;
    double leave = infinity;

    void narrow(double from, double to) {
        enter = std::max(enter, std::min(from, to));
        leave = std::min(leave, std::max(from, to));
    }

    void within_slab(double origin, double direction, double half_width) {
        if (std::abs(direction) > parallel_sine) {
            narrow((-half_width - origin) / direction, (half_width - origin) / direction);
        } else if (std::abs(origin) > half_width + edge_tolerance) {
            leave = -1;
        }
    }

    void within_radius(const Vec3& origin, const Vec3& direction, double radius) {
        const double rate = direction.squaredNorm();
        const bool crosses = rate > parallel_sine * parallel_sine;
        const double nearest = crosses ? -origin.dot(direction) / rate : 0;
        const double slack = radius * radius - (origin + nearest * direction).squaredNorm();
        if (slack < -2 * radius * edge_tolerance) {
            leave = -1;
        } else if (crosses) {
            const double half_chord = std::sqrt(std::max(slack, 0.0) / rate);
            narrow(nearest - half_chord, nearest + half_chord);
        }
    }
};

/// Takes corners in a solid's frame and appends triangles in the world's.
struct FacetSink {
    const OwnedShape& shape;
    std::vector<Facet>& facets;

    void triangle(const Vec3& a, const Vec3& b, const Vec3& c) const {
        const Pose& pose = shape.solid.pose;
        facets.push_back({{{pose.to_parent(a), pose.to_parent(b), pose.to_parent(c)}}, shape.owner, shape.part});
    }

    void quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) const {
        triangle(a, b, c);
        triangle(a, c, d);
    }

    void box_face(int axis, double side) const {
        const Vec3& half = shape.solid.shape.half_size;
        const Vec3 centre = side * half.cwiseProduct(Vec3::Unit(axis));
        const Vec3 u = half.cwiseProduct(Vec3::Unit((axis + 1) % 3));
        const Vec3 v = side * half.cwiseProduct(Vec3::Unit((axis + 2) % 3));
        quad(centre - u - v, centre + u - v, centre + u + v, centre - u + v);
    }
};

constexpr std::size_t circle_steps = 48;

/// The point `step` of `circle_steps` round the ellipse with the half axes u and v.
Vec3 on_circle(const Vec3& u, const Vec3& v, std::size_t step) {
    static const auto unit_circle = [] {
        std::array<Vec2, circle_steps> points;
        for (std::size_t i = 0; i < circle_steps; ++i) {
            const double angle = 2 * pi * static_cast<double>(i) / circle_steps;
            points[i] = {std::cos(angle), std::sin(angle)};
        }
        return points;
    }();
    const Vec2& point = unit_circle[step % circle_steps];
    return point.x() * u + point.y() * v;
}

/// The direction of the part of `vector` across the unit `axis`; any direction across it if there is no such part.
Vec3 direction_across(const Vec3& axis, const Vec3& vector) {
    const Vec3 across = vector - axis * axis.dot(vector);
    return across.norm() > 1e-9 ? across.normalized() : axis.unitOrthogonal();
}

void cylinder_facets(const Shape& cylinder, const Vec3& eye, std::size_t stride, const FacetSink& sink) {
    const Vec3 u = cylinder.radius() * direction_across(Vec3::UnitZ(), eye);
    const Vec3 v = Vec3::UnitZ().cross(u);
    const Vec3 top(0, 0, cylinder.half_size.z());
    const Vec3 cap = eye.z() > 0 ? top : Vec3(-top);
    for (std::size_t i = 0; i < circle_steps; i += stride) {
        const Vec3 from = on_circle(u, v, i);
        const Vec3 to = on_circle(u, v, i + stride);
        if ((from + to).dot(eye - from) > 0) sink.quad(from - top, to - top, to + top, from + top);
        if (std::abs(eye.z()) > top.z()) sink.triangle(cap, from + cap, to + cap);
    }
}

void sphere_facets(double radius, const Vec3& eye, const Vec3& look, const FacetSink& sink) {
    if (eye.norm() <= radius) return;
    constexpr int rings = 12;
    constexpr std::size_t stride = 3;
    const Vec3 pole = eye.normalized();
    const Vec3 u = direction_across(pole, look);
    const Vec3 v = pole.cross(u);
    const double horizon = std::acos(radius / eye.norm());
    double inner_height = radius;
    double inner_radius = 0;
    for (int ring = 1; ring <= rings; ++ring) {
        const double height = radius * std::cos(horizon * ring / rings);
        const double ring_radius = radius * std::sin(horizon * ring / rings);
        for (std::size_t i = 0; i < circle_steps; i += stride) {
            const Vec3 from = on_circle(u, v, i);
            const Vec3 to = on_circle(u, v, i + stride);
            const Vec3 inner = inner_height * pole + inner_radius * from;
            const Vec3 outer = height * pole + ring_radius * to;
            sink.triangle(inner, height * pole + ring_radius * from, outer);
            if (ring > 1) sink.triangle(inner, outer, inner_height * pole + inner_radius * to);
        }
        inner_height = height;
        inner_radius = ring_radius;
    }
}

}  // namespace

double ray_distance(const PlacedShape& solid, const Vec3& origin, const Vec3& direction) {
    const Shape& shape = solid.shape;
    const Vec3 from = solid.pose.to_local(origin);
    const Vec3 along = solid.pose.turn_to_local(direction);
    Span inside;
    if (shape.kind == Shape::Kind::sphere) {
        inside.within_radius(from, along, shape.radius());
    } else if (shape.kind == Shape::Kind::cylinder) {
        inside.within_radius({from.x(), from.y(), 0}, {along.x(), along.y(), 0}, shape.radius());
        inside.within_slab(from.z(), along.z(), shape.half_size.z());
    } else {
        for (int axis = 0; axis < 3; ++axis) {
            inside.within_slab(from[axis], along[axis], shape.half_size[axis]);
        }
    }
    return inside.enter <= inside.leave + edge_tolerance ? inside.enter : infinity;
}

bool may_meet(const PlacedShape& solid, const Bounds& box, const Pose& pose) {
    const Vec3 half = box.sizes() / 2;
    const Vec3 offset = solid.pose.position - pose.to_parent(box.center());
    const Vec3& own_half = solid.shape.half_size;
    Mat3 slants;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 own_axis = solid.pose.rotation.col(axis);
        slants.col(axis) = pose.turn_to_local(own_axis).cwiseAbs();
        if (std::abs(own_axis.dot(offset)) > own_half[axis] + slants.col(axis).dot(half)) return false;
    }
    const Vec3 reach =
        half + slants.col(0) * own_half.x() + slants.col(1) * own_half.y() + slants.col(2) * own_half.z();
    return (pose.turn_to_local(offset).cwiseAbs() - reach).maxCoeff() <= 0;
}

Vec3 normal_at(const PlacedShape& solid, const Vec3& point) {
    const auto& [shape, pose] = solid;
    Vec3 outward = pose.to_local(point);
    Vec3 beyond = outward.cwiseAbs() - shape.half_size;  // 0 across the face that the point is on
    if (shape.kind == Shape::Kind::box) {
        Eigen::Index axis = 0;
        beyond.maxCoeff(&axis);
        outward = outward.cwiseProduct(Vec3::Unit(axis));
    } else if (shape.kind == Shape::Kind::cylinder) {
        const bool on_cap = beyond.z() > outward.head<2>().norm() - shape.radius();
        outward = outward.cwiseProduct(on_cap ? Vec3(0, 0, 1) : Vec3(1, 1, 0));
    }
    return pose.rotation * outward.normalized();
}

void append_facets(const OwnedShape& shape, const Vec3& viewpoint, const Vec3& look, std::vector<Facet>& facets,
                   Detail detail) {
    const auto& [form, pose] = shape.solid;
    const Vec3 eye = pose.to_local(viewpoint);
    const FacetSink sink{shape, facets};
    if (form.kind == Shape::Kind::sphere) {
        sphere_facets(form.radius(), eye, pose.rotation.transpose() * look, sink);
    } else if (form.kind == Shape::Kind::cylinder) {
        cylinder_facets(form, eye, detail == Detail::fine ? 1 : 4, sink);
    } else {
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(eye[axis]) > form.half_size[axis]) sink.box_face(axis, std::copysign(1, eye[axis]));
        }
    }
}

Triangle ground_patch(const Vec3& centre, double radius) {
    const Vec3 below(centre.x(), centre.y(), 0);
    const double size = 3 * radius;
    return {{below + Vec3(-size, -size, 0), below + Vec3(size, -size, 0), below + Vec3(0, size, 0)}};
}

void append_box(const OwnedShape& box, std::vector<Facet>& facets) {
    const FacetSink sink{box, facets};
    for (int axis = 0; axis < 3; ++axis) {
        sink.box_face(axis, 1);
        sink.box_face(axis, -1);
    }
}

void append_mesh(const Mesh& mesh, const Vec3& scale, const Pose& pose, EntityId owner, std::vector<Facet>& facets) {
    for (std::uint32_t part = 0; part < mesh.parts.size(); ++part) {
        const auto& [name, material, vertices, triangles] = mesh.parts[part];
        for (std::uint32_t place = 0; place < triangles.size(); ++place) {
            Triangle triangle;
            for (std::size_t i = 0; i < 3; ++i) {
                const auto& [x, y, z] = vertices[triangles[place][i]].position;
                triangle.corners[i] = pose.to_parent(Vec3(x, y, z).cwiseProduct(scale));
            }
            constexpr double least_area = 1e-12;  // m^2
            if (triangle.area_normal().norm() > 2 * least_area) facets.push_back({triangle, owner, part, place});
        }
    }
}

}  // namespace simrob::host
