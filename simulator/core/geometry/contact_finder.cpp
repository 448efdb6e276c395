#include "core/geometry/contact_finder.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

/// A sheet has no inside to tell which way is out, so others are kept this far from it.
constexpr double sheet_skin = 2e-4;  // m

double skin_of(const OwnedShape& shape, std::uint32_t place) {
    return shape.mesh->facing(place) == 0 ? sheet_skin : 0;
}

Convex facet_of(const OwnedShape& shape, std::uint32_t place) {
    return Convex(shape.mesh->facets()[place].triangle.placed(shape.solid.pose), shape.mesh->facing(place),
                  skin_of(shape, place));
}

/// Around a convex thing, in the frame `pose`.
Bounds bounds_in(const Pose& pose, const Convex& convex, double margin) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 way = pose.rotation.col(axis);
        bounds.min()[axis] = -convex.reach_along(-way) - way.dot(pose.position) - margin;
        bounds.max()[axis] = convex.reach_along(way) - way.dot(pose.position) + margin;
    }
    return bounds;
}

/// An impact at one end can swing the other end in faster than the whole was coming.
double widest_gap_for(const Sweep& sweep, const Vec3& normal) {
    return sweep.reach + 3 * std::max(-sweep.travel.dot(normal), 0.0);
}

/// Appends the deepest of some contacts with one surface, and those that span the widest area with it.
void append_spread(std::span<const Contact> group, std::vector<Contact>& contacts) {
    Vec3 middle = Vec3::Zero();
    for (const Contact& contact : group) {
        middle += contact.point / static_cast<double>(group.size());
    }
    // Of those that are equally deep, a corner.
    const Contact& deepest = *std::ranges::max_element(
        group, {}, [&](const Contact& c) { return c.depth + 1e-4 * (c.point - middle).norm(); });
    // A point that is farther out counts only if the body could turn far enough in one step to bring it down.
    const auto outermost = [&](const auto& reach) -> const Contact& {
        constexpr double most_turn = 0.3;  // rad
        return *std::ranges::max_element(
            group, {}, [&](const Contact& c) { return reach(Vec3(c.point - deepest.point)) + c.depth / most_turn; });
    };
    const Vec3& normal = deepest.normal;
    const Contact& farthest = outermost([&](const Vec3& offset) { return offset.cross(normal).norm(); });
    const Vec3 sideways = normal.cross(farthest.point - deepest.point).normalized();
    const Contact& left = outermost([&](const Vec3& offset) { return offset.dot(sideways); });
    const Contact& right = outermost([&](const Vec3& offset) { return -offset.dot(sideways); });

    constexpr double least_spacing = 5e-4;  // m; closer contacts only trouble the solver
    const auto first = std::ssize(contacts);
    for (const Contact* chosen : {&deepest, &farthest, &left, &right}) {
        const auto crowds = [&](const Contact& kept) { return (kept.point - chosen->point).norm() < least_spacing; };
        if (std::none_of(contacts.begin() + first, contacts.end(), crowds)) contacts.push_back(*chosen);
    }
}

/// Where a mesh has been driven through something thin, its facets on the far side would hold it there. So the
/// contacts of that side are dropped, and it comes out towards its `centre`.
void drop_far_side(std::vector<Contact>& contacts, const Vec3& centre) {
    const auto on_surface = [](const Contact& one) -> Vec3 { return one.point + one.depth * one.normal; };
    std::vector<Contact> deep;
    std::ranges::copy_if(contacts, std::back_inserter(deep),
                         [](const Contact& one) { return one.depth > seam_height; });
    const auto faces_centre = [&](const Contact& one) { return one.normal.dot(centre - on_surface(one)) > 0; };
    const auto is_behind = [&](const Contact& far, const Contact& near) {
        return far.other == near.other && far.normal.dot(near.normal) < -0.98 &&
               near.normal.dot(on_surface(near) - on_surface(far)) > -seam_height;
    };
    for (const Contact& near : deep) {
        const auto is_far = [&](const Contact& one) { return is_behind(one, near); };
        if (faces_centre(near) && std::ranges::any_of(deep, is_far)) std::erase_if(contacts, is_far);
    }
}

}  // namespace

void ContactFinder::begin(const OwnedShape& shape) {
    shape_ = shape;
    bounds_ = shape.solid.bounds();
    pairs_.clear();
}

void ContactFinder::add_ground(EntityId ground, const Sweep& sweep) {
    const Vec3 up = Vec3::UnitZ();
    const double height = sweep.reach + std::max(-sweep.travel.z(), 0.0);
    if (bounds_.min().z() > height + sheet_skin) return;
    const Vec3 below(bounds_.center().x(), bounds_.center().y(), 0);
    const double size = 4 * (bounds_.sizes().norm() + sweep.margin());
    const Obstacle plane{Convex(ground_patch(below, size)), ground, 0};
    Manifold manifold{up, true};
    const double widest_gap = widest_gap_for(sweep, up);
    if (shape_.mesh == nullptr) {
        for (const Vec3& point : Convex(shape_.solid).face_towards(-up)) {
            manifold.points.push_back({point, point.z()});
        }
    } else {
        const Pose& pose = shape_.solid.pose;
        const HalfSpace level{pose.turn_to_local(up), -pose.position.z()};
        shape_.mesh->tree().find({Vec3::Constant(-infinity), Vec3::Constant(infinity)}, own_facets_, &level,
                                 std::max(widest_gap, -bounds_.min().z()) + sheet_skin);
        for (const std::uint32_t place : own_facets_) {
            const double skin = skin_of(shape_, place);
            for (const Vec3& corner : shape_.mesh->facets()[place].triangle.placed(pose).corners) {
                if (corner.z() - skin <= widest_gap) manifold.points.push_back({corner, corner.z() - skin});
            }
        }
    }
    if (!manifold.points.empty()) pairs_.push_back({Convex(shape_.solid), plane, std::move(manifold), widest_gap});
}

void ContactFinder::add(const Facet& facet, const Sweep& sweep) {
    const double margin = sweep.margin() + sheet_skin;
    if (bounds_.squaredExteriorDistance(facet.triangle.bounds()) > margin * margin) return;
    add({Convex(facet.triangle), facet.owner, facet.part}, sweep);
}

void ContactFinder::add(const OwnedShape& other, const Sweep& sweep) {
    const double margin = sweep.margin() + 2 * sheet_skin;
    const Vec3 reach = shape_.solid.shape.half_size.array() + margin;
    if (!may_meet(other.solid, {-reach, reach}, shape_.solid.pose)) return;
    if (bounds_.squaredExteriorDistance(other.solid.bounds()) > margin * margin) return;
    if (other.mesh == nullptr) {
        add({Convex(other.solid), other.owner, other.part}, sweep);
        return;
    }
    other.mesh->tree().find(bounds_in(other.solid.pose, Convex(shape_.solid), margin), other_facets_);
    for (const std::uint32_t place : other_facets_) {
        add({facet_of(other, place), other.owner, other.part + other.mesh->facets()[place].part}, sweep);
    }
}

void ContactFinder::add(const Obstacle& other, const Sweep& sweep) {
    if (shape_.mesh == nullptr) {
        add_pair(Convex(shape_.solid), other, sweep);
        return;
    }
    const Pose& pose = shape_.solid.pose;
    const double margin = sweep.margin() + 2 * sheet_skin;
    const Vec3 axis = other.convex.axis();
    const double thickness = (other.convex.reach_along(axis) + other.convex.reach_along(-axis)) / 2;
    const HalfSpace middle{pose.turn_to_local(axis), axis.dot(other.convex.centre() - pose.position)};
    shape_.mesh->tree().find(bounds_in(pose, other.convex, margin), own_facets_, &middle, thickness + margin);
    for (const std::uint32_t place : own_facets_) {
        add_pair(facet_of(shape_, place), other, sweep);
    }
}

void ContactFinder::add_pair(const Convex& own, const Obstacle& other, const Sweep& sweep) {
    const Vec3 inward = shape_.solid.pose.position - own.centre() + 1e-6 * Vec3::UnitZ();
    if (std::optional<Manifold> manifold = find_manifold(own, other.convex, sweep, inward)) {
        const double widest_gap = widest_gap_for(sweep, manifold->normal);
        pairs_.push_back({own, other, std::move(*manifold), widest_gap});
    }
}

ContactFinder::Cover ContactFinder::plane_of(const Pair& pair) {
    const Vec3& normal = pair.manifold.normal;
    const double offset = pair.other.convex.reach_along(normal);
    return {{normal, offset}, -pair.own.reach_along(-normal) - offset, {&pair}};
}

void ContactFinder::find_covers() {
    for (const Pair& pair : pairs_) {
        if (!pair.manifold.is_on_face) continue;
        const Vec3& normal = pair.manifold.normal;
        const Cover cover = plane_of(pair);
        const auto same = std::ranges::find_if(covers_, [&](const Cover& earlier) {
            return earlier.behind.normal.dot(normal) > 1 - 1e-9 &&
                   std::abs(earlier.behind.offset - cover.behind.offset) < flush_depth;
        });
        if (same == covers_.end()) {
            covers_.push_back(cover);
        } else {
            same->gap = std::min(same->gap, cover.gap);
            same->sources.push_back(&pair);
        }
    }
    std::vector<Cover> exposed = covers_;
    std::erase_if(exposed, [&](const Cover& cover) {
        return std::ranges::all_of(cover.sources, [&](const Pair* source) { return cover_of(*source) != nullptr; });
    });
    covers_.swap(exposed);
}

/// A face covers two things that its plane keeps apart. Of two that cover each other, as on an outside corner, the
/// one that is nearer to just touching counts.
const ContactFinder::Cover* ContactFinder::cover_of(const Pair& pair) const {
    const auto separates = [](const Cover& cover, const Pair& two) {
        const auto& [normal, offset] = cover.behind;
        return two.other.convex.reach_along(normal) < offset + seam_height &&
               -two.own.reach_along(-normal) > offset + std::min(cover.gap, 0.0) - seam_height;
    };
    const auto cover = std::ranges::find_if(covers_, [&](const Cover& one) {
        if (one.behind.normal.dot(pair.manifold.normal) > 1 - 1e-6 || !separates(one, pair)) return false;
        const Cover own = plane_of(pair);
        return !pair.manifold.is_on_face || std::abs(one.gap) < std::abs(own.gap) ||
               !std::ranges::all_of(one.sources, [&](const Pair* source) { return separates(own, *source); });
    });
    return cover != covers_.end() ? &*cover : nullptr;
}

void ContactFinder::finish(std::vector<Contact>& contacts) {
    if (pairs_.empty()) return;
    covers_.clear();
    if (pairs_.size() > 1) find_covers();
    found_.clear();
    for (const Pair& pair : pairs_) {
        const auto take = [&](const Manifold& manifold) {
            for (const auto& [position, gap] : manifold.points) {
                if (gap <= pair.widest_gap)
                    found_.push_back({position, manifold.normal, -gap, pair.other.owner, pair.other.part});
            }
        };
        const Cover* cover = cover_of(pair);
        take(cover != nullptr ? manifold_along(pair.own, pair.other.convex, cover->behind.normal) : pair.manifold);
    }
    if (shape_.mesh != nullptr) drop_far_side(found_, shape_.solid.pose.position);

    constexpr double same_direction = 0.98;  // cos 11 deg
    for (auto begin = found_.begin(); begin != found_.end();) {
        const auto end = std::stable_partition(begin, found_.end(), [first = *begin](const Contact& contact) {
            return contact.other == first.other && contact.normal.dot(first.normal) > same_direction;
        });
        // Those that touch first are spread apart from those that may follow.
        const double first_depth = std::min(std::ranges::max(std::span(begin, end), {}, &Contact::depth).depth, 0.0);
        const auto later = std::stable_partition(
            begin, end, [&](const Contact& contact) { return contact.depth > first_depth - 2 * seam_height; });
        append_spread({begin, later}, contacts);
        if (later != end) append_spread({later, end}, contacts);
        begin = end;
    }
}

}  // namespace simrob::host
