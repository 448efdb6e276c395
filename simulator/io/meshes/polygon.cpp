#include "io/meshes/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/meshes/limits.hpp"

namespace simrob::host::meshes {
namespace {

/// Positive if the way from `a` through `b` to `c` turns left.
double turn_at(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b - a).x() * (c - a).y() - (b - a).y() * (c - a).x();
}

/// Cuts off one ear after another. An ear is a convex corner whose triangle holds no other corner.
class EarClipper {
public:
    /// Projects the polygon onto its own plane, where it runs anticlockwise.
    EarClipper(MeshPart& part, std::span<const std::uint32_t> vertices) : part_(part) {
        const auto position = [&](std::size_t i) -> Vec3 {
            return Eigen::Vector3f(part.vertices[vertices[i]].position.data()).cast<double>();
        };
        Vec3 normal = Vec3::Zero();
        for (std::size_t i = 2; i < vertices.size(); ++i) {
            normal += (position(i - 1) - position(0)).cross(position(i) - position(0));
        }
        normal = normal.squaredNorm() > 0 ? normal.normalized() : Vec3::UnitZ();
        const Vec3 across = normal.unitOrthogonal();
        const Vec3 up = normal.cross(across);
        corners_.reserve(vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            corners_.push_back({vertices[i], {across.dot(position(i)), up.dot(position(i))}});
        }
    }

    void triangulate() {
        if (corners_.size() <= most_concave_corners) join_holes();
        if (!is_convex()) clip_ears();
        // What is left is one triangle, or convex, or crosses itself and so has no right answer.
        for (std::size_t i = 2; i < corners_.size(); ++i) {
            part_.triangles.push_back({corners_[0].vertex, corners_[i - 1].vertex, corners_[i].vertex});
        }
    }

private:
    struct Corner {
        std::uint32_t vertex;
        Vec2 point;
        bool is_ear = false;
    };

    std::size_t before(std::size_t i) const { return (i + corners_.size() - 1) % corners_.size(); }
    std::size_t after(std::size_t i) const { return (i + 1) % corners_.size(); }

    using Ring = std::vector<Corner>;

    /// The outline and the holes, if the corners go round each and come back to the very first after it.
    std::vector<Ring> find_rings() const {
        std::vector<Ring> rings;
        for (auto start = corners_.begin(); start != corners_.end();) {
            auto end = std::ranges::find(start + 1, corners_.end(), start->point, &Corner::point);
            if (end == corners_.end() || end - start < 3) return {};
            rings.emplace_back(start, end++);
            if (rings.size() > 1 && (end == corners_.end() || end->point != corners_.front().point)) return {};
            start = end + (rings.size() > 1 ? 1 : 0);
        }
        return rings;
    }

    static double area_of(const Ring& ring) {
        double area = 0;
        for (std::size_t i = 2; i < ring.size(); ++i) {
            area += turn_at(ring[0].point, ring[i - 1].point, ring[i].point);
        }
        return area;
    }

    /// Whether a seam from a corner of the outline starts into the polygon, and crosses no edge.
    bool is_open(std::size_t corner, const Vec2& to, const std::vector<Ring>& holes) const {
        const Vec2& from = corners_[corner].point;
        const bool is_left_of_last = turn_at(corners_[before(corner)].point, from, to) > 0;
        const bool is_left_of_next = turn_at(from, corners_[after(corner)].point, to) > 0;
        const bool is_reflex = turn_at(corners_[before(corner)].point, from, corners_[after(corner)].point) < 0;
        const auto crosses = [&](const Ring& ring) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const auto& [a, b] = std::tie(ring[i].point, ring[(i + 1) % ring.size()].point);
                if (turn_at(from, to, a) * turn_at(from, to, b) < 0 && turn_at(a, b, from) * turn_at(a, b, to) < 0)
                    return true;
            }
            return false;
        };
        return (is_reflex ? is_left_of_last || is_left_of_next : is_left_of_last && is_left_of_next) &&
               !crosses(corners_) && std::ranges::none_of(holes, crosses);
    }

    /// Joins each hole to the outline by a seam that lies inside, from its rightmost corner and the rightmost first.
    void join_holes() {
        std::vector<Ring> holes = find_rings();
        if (holes.size() < 2) return;
        corners_ = std::move(holes.front());
        holes.erase(holes.begin());
        const auto x_of = [](const Corner& corner) { return corner.point.x(); };
        for (Ring& hole : holes) {
            if (area_of(hole) > 0) std::ranges::reverse(hole);
            std::ranges::rotate(hole, std::ranges::max_element(hole, {}, x_of));
        }
        std::ranges::sort(holes, {}, [&](const Ring& hole) { return x_of(hole.front()); });
        for (; !holes.empty(); holes.pop_back()) {
            Ring hole = holes.back();
            const Corner tip = hole.front();
            std::vector<std::size_t> order(corners_.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, {}, [&](std::size_t i) { return (corners_[i].point - tip.point).norm(); });
            const auto seam = std::ranges::find_if(order, [&](std::size_t i) { return is_open(i, tip.point, holes); });
            if (seam == order.end()) continue;  // it lies outside
            hole.insert(hole.end(), {tip, corners_[*seam]});
            corners_.insert(corners_.begin() + static_cast<std::ptrdiff_t>(*seam) + 1, hole.begin(), hole.end());
        }
    }

    bool is_convex() const {
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            if (turn_at(corners_[before(i)].point, corners_[i].point, corners_[after(i)].point) < 0) return false;
        }
        return true;
    }

    /// A corner may come twice, where a seam joins a hole to the outline.
    void judge(std::size_t i) {
        const Vec2& a = corners_[before(i)].point;
        const Vec2& b = corners_[i].point;
        const Vec2& c = corners_[after(i)].point;
        const auto is_inside = [&](const Corner& other) {
            const Vec2& p = other.point;
            return turn_at(c, a, p) >= 0 && turn_at(a, b, p) >= 0 && turn_at(b, c, p) >= 0 && p != a && p != b &&
                   p != c;
        };
        corners_[i].is_ear = a == b || b == c || (turn_at(a, b, c) > 0 && std::ranges::none_of(corners_, is_inside));
    }

    void clip_ears() {
        if (corners_.size() > most_concave_corners) {
            throw Refusal(fmt::format("a concave face has {} corners, and the limit is {}. Export it as triangles",
                                      corners_.size(), most_concave_corners));
        }
        for (std::size_t i = 0; i < corners_.size(); ++i)
            judge(i);
        while (corners_.size() > 3) {
            const auto ear = std::ranges::find_if(corners_, &Corner::is_ear);
            if (ear == corners_.end()) return;
            const std::size_t i = ear - corners_.begin();
            part_.triangles.push_back({corners_[before(i)].vertex, ear->vertex, corners_[after(i)].vertex});
            corners_.erase(ear);
            judge(before(i));
            judge(i % corners_.size());
        }
    }

    MeshPart& part_;
    std::vector<Corner> corners_;
};

}  // namespace

void add_polygon(MeshPart& part, std::span<const std::uint32_t> corners) {
    if (corners.size() == 3) part.triangles.push_back({corners[0], corners[1], corners[2]});
    if (corners.size() > 3) EarClipper(part, corners).triangulate();
}

}  // namespace simrob::host::meshes
