#include "core/geometry/surface_index.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <mutex>
#include <utility>

#include "core/geometry/embree.hpp"
#include "core/geometry/pyramid.hpp"

namespace simrob::host {
namespace {

using embree::as_component;

enum GeometryId : unsigned { facet_geometry, curved_geometry, base_geometry };

constexpr std::size_t packet_size = 8;

/// What Embree has proposed along a ray.
struct Candidate {
    unsigned geometry = RTC_INVALID_GEOMETRY_ID;
    unsigned primitive = 0;
    double distance = infinity;
};

/// What Embree's callbacks need to know of the true rays. A ray's id is its place among the directions.
struct RayContext {
    embree::Context embree;
    const Vec3* origin;
    const Vec3* directions;
    double start;  ///< where along them Embree's rays begin
    Ray kind;
};

RayContext context_for(const Vec3& origin, const Vec3* directions, double start, Ray kind) {
    RayContext context{{}, &origin, directions, start, kind};
    embree::initialise(context.embree);
    return context;
}

/// With each edge moved outwards by `width`, or by as much as doubles a sliver.
Triangle widened(const Triangle& triangle, double width) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 sides((b - c).norm(), (c - a).norm(), (a - b).norm());
    const Vec3 incentre = (sides[0] * a + sides[1] * b + sides[2] * c) / sides.sum();
    const double growth = std::min(width * sides.sum() / triangle.area_normal().norm(), 1.0);
    return {{a + growth * (a - incentre), b + growth * (b - incentre), c + growth * (c - incentre)}};
}

/// Which surfaces Embree finds in a ball, by GeometryId.
using Finds = std::array<std::vector<unsigned>, 3>;

/// The base is Embree's only instance.
unsigned geometry_of(unsigned geometry, unsigned instance) {
    return instance == RTC_INVALID_GEOMETRY_ID ? geometry : base_geometry;
}

SurfaceTrees trees_of(const Nearby& all) {
    std::vector<BoundsTree::Item> level;
    std::vector<BoundsTree::Item> others;
    others.reserve(all.facets.size() + all.curved.size());
    std::uint32_t place = 0;
    for (const Facet& facet : all.facets) {
        const Bounds box = facet.triangle.bounds();
        (box.min().z() == box.max().z() ? level : others).push_back({box, place++});
    }
    for (const OwnedShape& shape : all.curved) {
        others.push_back({shape.solid.bounds(), place++});
    }
    return {&all, WideTree(std::move(level)), WideTree(std::move(others))};
}

}  // namespace

struct SurfaceIndex::Scene {
    std::shared_ptr<const Scene> base;       ///< of triangles alone, or null; it has the same centre and radius
    Nearby all;                              ///< but the base's
    std::array<std::vector<bool>, 2> glass;  ///< by GeometryId and place
    Vec3 centre = Vec3::Zero();              ///< the origin of Embree's coordinates, which keeps them small
    double radius = 0;                       ///< around it all
    /// The most by which single precision misplaces a ray that starts within twice the radius. Embree's triangles are
    /// this much too wide, so that no ray slips between two.
    double rounding = 0;
    RTCDevice device = nullptr;
    embree::ScenePointer tree{nullptr, rtcReleaseScene};
    mutable SurfaceTrees trees;
    std::unique_ptr<std::once_flag> trees_built = std::make_unique<std::once_flag>();

    const SurfaceTrees* built_trees() const {
        std::call_once(*trees_built, [this] { trees = trees_of(all); });
        return &trees;
    }

    Eigen::Vector3f to_embree(const Vec3& point) const { return (point - centre).cast<float>(); }

    const Facet& facet(unsigned geometry, unsigned primitive) const {
        return (geometry == base_geometry ? base->all : all).facets[primitive];
    }

    bool lets_pass(Ray kind, unsigned geometry, unsigned primitive) const {
        if (geometry == base_geometry) return base->lets_pass(kind, facet_geometry, primitive);
        return kind == Ray::light ? glass[geometry][primitive] : kind == Ray::facets && geometry == curved_geometry;
    }

    void measure(Bounds extent) {
        for (const Facet& facet : all.facets) {
            extent.extend(facet.triangle.bounds());
        }
        for (const OwnedShape& shape : all.curved) {
            extent.extend(shape.solid.bounds());
        }
        if (extent.isEmpty()) return;
        centre = extent.center();
        radius = extent.diagonal().norm() / 2 + 1;
        rounding = 2e-6 * radius;
    }

    void attach(RTCGeometry geometry, GeometryId id) {
        rtcSetGeometryUserData(geometry, this);
        if (base) rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(tree.get(), geometry, id);
        rtcReleaseGeometry(geometry);
    }

    void attach_facets() {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        const std::size_t count = all.facets.size();
        auto* vertices = static_cast<float*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                     RTC_FORMAT_FLOAT3, 3 * sizeof(float), 3 * count));
        auto* indices = static_cast<unsigned*>(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
        if (vertices == nullptr || indices == nullptr) throw std::bad_alloc();
        std::size_t vertex = 0;
        for (const Facet& facet : all.facets) {
            for (const Vec3& corner : widened(facet.triangle, rounding).corners) {
                Eigen::Map<Eigen::Vector3f>(vertices + 3 * vertex) = to_embree(corner);
                indices[vertex] = static_cast<unsigned>(vertex);
                ++vertex;
            }
        }
        if (std::ranges::count(glass[facet_geometry], true) > 0)
            rtcSetGeometryIntersectFilterFunction(geometry, filter_glass);
        attach(geometry, facet_geometry);
    }

    static void filter_glass(const RTCFilterFunctionNArguments* arguments) {
        const auto& scene = *static_cast<const Scene*>(arguments->geometryUserPtr);
        const Ray kind = reinterpret_cast<const RayContext*>(arguments->context)->kind;
        for (unsigned i = 0; i < arguments->N; ++i) {
            if (arguments->valid[i] == 0) continue;
            if (scene.lets_pass(kind, facet_geometry, RTCHitN_primID(arguments->hit, arguments->N, i)))
                arguments->valid[i] = 0;
        }
    }

    void attach_curved() {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(all.curved.size()));
        rtcSetGeometryBoundsFunction(geometry, bound_curved, nullptr);
        rtcSetGeometryIntersectFunction(geometry, intersect_curved);
        attach(geometry, curved_geometry);
    }

    void attach_base() {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(geometry, base->tree.get());
        attach(geometry, base_geometry);
    }

    void build(const GlassTest& is_glass) {
        for (const Facet& facet : all.facets) {
            glass[facet_geometry].push_back(is_glass(facet.owner, facet.part));
        }
        for (const OwnedShape& shape : all.curved) {
            glass[curved_geometry].push_back(is_glass(shape.owner, 0));
        }
        tree.reset(rtcNewScene(device));
        if (!all.facets.empty()) attach_facets();
        if (!all.curved.empty()) attach_curved();
        if (base) attach_base();
        if (base) rtcSetSceneBuildQuality(tree.get(), RTC_BUILD_QUALITY_LOW);  // each seed builds this one anew
        embree::commit(device, tree.get());
    }

    static void bound_curved(const RTCBoundsFunctionArguments* arguments) {
        const auto& scene = *static_cast<const Scene*>(arguments->geometryUserPtr);
        const Bounds bounds = scene.all.curved[arguments->primID].solid.bounds();
        const Eigen::Vector3f low = scene.to_embree(bounds.min().array() - scene.rounding);
        const Eigen::Vector3f high = scene.to_embree(bounds.max().array() + scene.rounding);
        *arguments->bounds_o = {low.x(), low.y(), low.z(), 0, high.x(), high.y(), high.z(), 0};
    }

    static void intersect_curved(const RTCIntersectFunctionNArguments* arguments) {
        const auto& scene = *static_cast<const Scene*>(arguments->geometryUserPtr);
        const auto& context = *reinterpret_cast<const RayContext*>(arguments->context);
        if (scene.lets_pass(context.kind, curved_geometry, arguments->primID)) return;
        const unsigned count = arguments->N;
        RTCRayN* rays = RTCRayHitN_RayN(arguments->rayhit, count);
        RTCHitN* hits = RTCRayHitN_HitN(arguments->rayhit, count);
        for (unsigned i = 0; i < count; ++i) {
            if (arguments->valid[i] == 0) continue;
            const double distance = ray_distance(scene.all.curved[arguments->primID].solid, *context.origin,
                                                 context.directions[RTCRayN_id(rays, count, i)]) -
                                    context.start;
            if (distance >= RTCRayN_tfar(rays, count, i)) continue;
            RTCRayN_tfar(rays, count, i) = static_cast<float>(std::max(distance, 0.0));
            RTCHitN_geomID(hits, count, i) = curved_geometry;
            RTCHitN_primID(hits, count, i) = arguments->primID;
            RTCHitN_instID(hits, count, i, 0) = RTC_INVALID_GEOMETRY_ID;
        }
    }

    /// Between the distances `start` and `end`.
    Candidate propose(const Vec3& origin, const Vec3& direction, double start, double end, Ray kind) const {
        const Eigen::Vector3f from = to_embree(origin + start * direction);
        RTCRayHit query{};
        query.ray = {.org_x = from.x(),
                     .org_y = from.y(),
                     .org_z = from.z(),
                     .dir_x = as_component(direction.x()),
                     .dir_y = as_component(direction.y()),
                     .dir_z = as_component(direction.z()),
                     .tfar = static_cast<float>(end - start + rounding),
                     .mask = ~0U};
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        RayContext context = context_for(origin, &direction, start, kind);
        embree::intersect(tree.get(), context.embree, query);
        return {geometry_of(query.hit.geomID, query.hit.instID[0]), query.hit.primID, start + query.ray.tfar};
    }

    /// The same for a packet of light rays from near the scene.
    std::array<Candidate, packet_size> propose(const Vec3& origin, std::span<const Vec3> directions, double end) const {
        const double start = -rounding;
        alignas(32) std::array<int, packet_size> valid{};
        RTCRayHit8 query{};
        for (unsigned i = 0; i < directions.size(); ++i) {
            const Eigen::Vector3f from = to_embree(origin + start * directions[i]);
            valid[i] = -1;
            query.ray.org_x[i] = from.x();
            query.ray.org_y[i] = from.y();
            query.ray.org_z[i] = from.z();
            query.ray.dir_x[i] = as_component(directions[i].x());
            query.ray.dir_y[i] = as_component(directions[i].y());
            query.ray.dir_z[i] = as_component(directions[i].z());
            query.ray.tfar[i] = static_cast<float>(end - start + rounding);
            query.ray.mask[i] = ~0U;
            query.ray.id[i] = i;
            query.hit.geomID[i] = query.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
        }
        RayContext context = context_for(origin, directions.data(), start, Ray::light);
        // Then neighbouring rays meet the same triangles.
        const bool is_coarse = all.facets.size() + (base ? base->all.facets.size() : 0) < 50'000;
        embree::intersect(tree.get(), context.embree, valid.data(), query, is_coarse);
        std::array<Candidate, packet_size> candidates;
        for (std::size_t i = 0; i < packet_size; ++i) {
            candidates[i] = {geometry_of(query.hit.geomID[i], query.hit.instID[0][i]), query.hit.primID[i],
                             start + query.ray.tfar[i]};
        }
        return candidates;
    }

    /// Unsorted. The result lasts until this thread's next call.
    Finds& find_in_ball(const Vec3& middle, double reach) const {
        thread_local Finds finds;
        std::ranges::for_each(finds, &std::vector<unsigned>::clear);
        const Eigen::Vector3f local = to_embree(middle);
        const float slack = static_cast<float>(rounding) + 1e-6F * local.norm();
        RTCPointQuery query{local.x(), local.y(), local.z(), 0, static_cast<float>(reach) + slack};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        const auto remember = [](RTCPointQueryFunctionArguments* arguments) {
            const unsigned geometry = arguments->context->instStackSize == 0 ? arguments->geomID : base_geometry;
            (*static_cast<Finds*>(arguments->userPtr))[geometry].push_back(arguments->primID);
            return false;
        };
        rtcPointQuery(tree.get(), &query, &context, remember, &finds);
        return finds;
    }

    double distance_to(unsigned geometry, unsigned primitive, const Vec3& origin, const Vec3& direction) const {
        return geometry == curved_geometry ? ray_distance(all.curved[primitive].solid, origin, direction)
                                           : facet(geometry, primitive).triangle.ray_distance(origin, direction);
    }

    /// Calls `visit` with each surface that a ray truly meets within `reach` of the distance `along`.
    void visit_hits(const Vec3& origin, const Vec3& direction, double along, double reach, Ray kind,
                    const auto& visit) const {
        const Finds& finds = find_in_ball(origin + along * direction, reach);
        for (const unsigned geometry : {base_geometry, facet_geometry, curved_geometry}) {
            for (const unsigned primitive : finds[geometry]) {
                const double distance = distance_to(geometry, primitive, origin, direction);
                if (distance <= along + reach && !lets_pass(kind, geometry, primitive))
                    visit(Candidate{geometry, primitive, distance});
            }
        }
    }

    /// The true first hit, given Embree's. That may be in the rim that was added to a triangle. Then the true ray
    /// meets a neighbour, about where it crosses that triangle's plane, or else it goes on.
    Candidate confirm(Candidate candidate, const Vec3& origin, const Vec3& direction, double end, Ray kind) const {
        while (candidate.geometry != RTC_INVALID_GEOMETRY_ID) {
            Candidate best = candidate;
            best.distance = distance_to(candidate.geometry, candidate.primitive, origin, direction);
            if (best.distance < infinity) return best;

            const double crossing =
                facet(candidate.geometry, candidate.primitive).triangle.plane_distance(origin, direction);
            const double reach = 4 * rounding + (crossing < end ? std::abs(crossing - candidate.distance) : 0);
            visit_hits(origin, direction, candidate.distance, reach, kind, [&](const Candidate& hit) {
                if (std::pair(hit.distance, hit.primitive) < std::pair(best.distance, best.primitive)) best = hit;
            });
            if (best.distance < infinity) return best;
            const double start = candidate.distance + reach - 2 * rounding;
            if (start > end) break;
            candidate = propose(origin, direction, start, end, kind);
        }
        return {};
    }

    Candidate find_first(const Vec3& origin, const Vec3& direction, double range, Ray kind) const {
        const double to_middle = (centre - origin).dot(direction);
        const double start = std::max(to_middle - radius, -rounding);
        const double end = std::min(to_middle + radius, range);
        if (start >= end || (origin + to_middle * direction - centre).squaredNorm() > radius * radius) return {};
        const Candidate first = confirm(propose(origin, direction, start, end, kind), origin, direction, end, kind);
        return first.distance <= range ? first : Candidate();
    }

    Hit describe(const Candidate& hit, const Vec3& origin, const Vec3& direction) const {
        if (hit.distance == infinity) return {};
        const Vec3 point = origin + hit.distance * direction;
        if (hit.geometry == curved_geometry) {
            const OwnedShape& shape = all.curved[hit.primitive];
            return {hit.distance, normal_at(shape.solid, point), shape.owner};
        }
        const auto& [triangle, owner, part, place] = facet(hit.geometry, hit.primitive);
        return {hit.distance, triangle.area_normal().normalized(), owner, part, place, triangle.weights_at(point)};
    }
};

SurfaceIndex::SurfaceIndex(Nearby surfaces, const GlassTest& is_glass, const std::string& instruction_set,
                           const Bounds& room) {
    auto scene = std::make_shared<Scene>();
    scene->all = std::move(surfaces);
    scene->measure(room);
    scene->device = embree::device_for(instruction_set);
    scene->build(is_glass);
    scene_ = std::move(scene);
}

SurfaceIndex::SurfaceIndex(const SurfaceIndex& base, Nearby more, const GlassTest& is_glass) : scene_(base.scene_) {
    if (more.facets.empty() && more.curved.empty()) return;
    auto scene = std::make_shared<Scene>(Scene{.base = scene_,
                                               .all = std::move(more),
                                               .centre = scene_->centre,
                                               .radius = scene_->radius,
                                               .rounding = scene_->rounding,
                                               .device = scene_->device});
    scene->build(is_glass);
    scene_ = std::move(scene);
}

std::array<const SurfaceTrees*, 2> SurfaceIndex::trees() const {
    return {scene_->built_trees(), scene_->base ? scene_->base->built_trees() : nullptr};
}

const Nearby& SurfaceIndex::surfaces() const {
    return scene_->all;
}

Hit SurfaceIndex::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    return scene_->describe(scene_->find_first(origin, direction, range, ray), origin, direction);
}

void SurfaceIndex::shine(const Vec3& origin, std::span<const Vec3> directions, double range,
                         std::span<double> distances) const {
    constexpr double widest_packet = 0.85;  // cos 32 deg; rays that spread more share too little of their way
    const bool is_near = (origin - scene_->centre).norm() < 2 * scene_->radius;
    const Facet* last_facet = nullptr;
    Pyramid pyramid;
    for (std::size_t first = 0; first < directions.size(); first += packet_size) {
        const auto packet = directions.subspan(first, std::min(packet_size, directions.size() - first));
        if (!is_near || packet.size() == 1 || packet.front().dot(packet.back()) < widest_packet) {
            for (std::size_t i = 0; i < packet.size(); ++i) {
                distances[first + i] = scene_->find_first(origin, packet[i], range, Ray::light).distance;
            }
            continue;
        }
        const auto candidates = scene_->propose(origin, packet, range);
        for (std::size_t i = 0; i < packet.size(); ++i) {
            const Candidate& candidate = candidates[i];
            double distance = infinity;
            if (candidate.geometry == facet_geometry || candidate.geometry == base_geometry) {
                const Facet* facet = &scene_->facet(candidate.geometry, candidate.primitive);
                if (std::exchange(last_facet, facet) != facet) pyramid = Pyramid(facet->triangle, origin);
                distance = pyramid.distance_along(packet[i]);
            }
            if (distance == infinity && candidate.geometry != RTC_INVALID_GEOMETRY_ID)
                distance = scene_->confirm(candidate, origin, packet[i], range, Ray::light).distance;
            distances[first + i] = distance <= range ? distance : infinity;
        }
    }
}

Hits SurfaceIndex::hits_at(const Vec3& origin, const Vec3& direction, double distance, Ray ray) const {
    Hits hits;
    scene_->visit_hits(origin, direction, distance, flush_depth, ray, [&](const Candidate& hit) {
        if (hit.distance >= distance - flush_depth) hits.push_back(scene_->describe(hit, origin, direction));
    });
    std::sort(hits.begin(), hits.end(), [](const Hit& one, const Hit& other) {
        return std::tie(one.owner, one.part, one.place) < std::tie(other.owner, other.part, other.place);
    });
    return hits;
}

void SurfaceIndex::collect(const Vec3& centre, double radius, Nearby& found) const {
    Finds& finds = scene_->find_in_ball(centre, radius);
    for (const unsigned geometry : {base_geometry, facet_geometry}) {
        std::vector<unsigned>& facets = finds[geometry];
        boost::sort::pdqsort_branchless(facets.begin(), facets.end());
        for (const unsigned id : facets) {
            found.facets.push_back(scene_->facet(geometry, id));
        }
    }
    std::ranges::sort(finds[curved_geometry]);
    for (const unsigned id : finds[curved_geometry]) {
        found.curved.push_back(scene_->all.curved[id]);
    }
}

}  // namespace simrob::host
