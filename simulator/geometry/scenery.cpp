#include "geometry/scenery.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <cmath>

#include "geometry/cone.hpp"
#include "model/errors.hpp"
#include "model/world.hpp"

namespace simrob {
namespace {

enum GeometryId : unsigned { facet_geometry, curved_geometry };

/// A ray aimed exactly at a vertex can slip through. Users' round numbers aim so; with this added they do not.
const Vec3 ray_offset(1.13e-5, 0.71e-5, 1.57e-5);

/// One thread, so that forking stays safe. Never released: a later device would start a second thread.
RTCDevice embree_device() {
    static RTCDevice device = rtcNewDevice("threads=1");
    if (device == nullptr) throw SystemError("Embree cannot start on this processor; it needs SSE2 or NEON");
    return device;
}

void append_mesh(const Figure& figure, EntityId owner, std::vector<Facet>& facets) {
    for (std::uint32_t part_index = 0; part_index < figure.mesh->parts.size(); ++part_index) {
        const MeshPart& part = figure.mesh->parts[part_index];
        for (const auto& indices : part.triangles) {
            Triangle triangle;
            for (std::size_t i = 0; i < 3; ++i) {
                const auto& [x, y, z] = part.vertices[indices[i]].position;
                triangle.corners[i] = figure.pose.to_parent(Vec3(x, y, z).cwiseProduct(figure.mesh_scale));
            }
            constexpr double least_area = 1e-12;  // m^2; a smaller one has no reliable normal
            if (triangle.area_normal().norm() > 2 * least_area) facets.push_back({triangle, owner, part_index});
        }
    }
}

/// A triangle of the ground that covers a disc.
Triangle ground_patch(const Vec3& centre, double radius) {
    const Vec3 below(centre.x(), centre.y(), 0);
    const double size = 3 * radius;
    return {{below + Vec3(-size, -size, 0), below + Vec3(size, -size, 0), below + Vec3(0, size, 0)}};
}

}  // namespace

struct Scenery::Index {
    Nearby all;
    std::vector<std::vector<Surface>> surfaces;  ///< of each object and the ground: one, or one for each part
    bool has_glass = false;
    Vec3 centre = Vec3::Zero();  ///< the origin of Embree's coordinates, which keeps them small
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{rtcNewScene(embree_device()), rtcReleaseScene};

    const Surface& surface(EntityId owner, std::uint32_t part) const {
        static const Surface of_robots;
        if (owner >= surfaces.size()) return of_robots;
        return surfaces[owner][part < surfaces[owner].size() ? part : 0];
    }

    /// A ray's id carries its kind to Embree's callbacks.
    bool lets_pass(const RTCRay& ray, EntityId owner, std::uint32_t part) const {
        return static_cast<Ray>(ray.id) == Ray::light && surface(owner, part).glass;
    }

    Eigen::Vector3f to_embree(const Vec3& point) const { return (point - centre).cast<float>(); }

    void attach(RTCGeometry geometry, GeometryId id) const {
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene.get(), geometry, id);
        rtcReleaseGeometry(geometry);
    }

    void attach_facets() {
        RTCGeometry geometry = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        const std::size_t count = all.facets.size();
        auto* vertices = static_cast<float*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                     RTC_FORMAT_FLOAT3, 3 * sizeof(float), 3 * count));
        auto* indices = static_cast<unsigned*>(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
        if (vertices == nullptr || indices == nullptr) throw std::bad_alloc();
        for (std::size_t i = 0; i < 3 * count; ++i) {
            Eigen::Map<Eigen::Vector3f>(vertices + 3 * i) = to_embree(all.facets[i / 3].triangle.corners[i % 3]);
            indices[i] = static_cast<unsigned>(i);
        }
        rtcSetGeometryUserData(geometry, this);
        if (has_glass) rtcSetGeometryIntersectFilterFunction(geometry, filter_glass);
        attach(geometry, facet_geometry);
    }

    static void filter_glass(const RTCFilterFunctionNArguments* arguments) {
        const auto& index = *static_cast<const Index*>(arguments->geometryUserPtr);
        const Facet& facet = index.all.facets[reinterpret_cast<const RTCHit*>(arguments->hit)->primID];
        if (index.lets_pass(*reinterpret_cast<const RTCRay*>(arguments->ray), facet.owner, facet.part)) {
            arguments->valid[0] = 0;
        }
    }

    void attach_curved() {
        RTCGeometry geometry = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(all.curved.size()));
        rtcSetGeometryUserData(geometry, this);
        rtcSetGeometryBoundsFunction(geometry, bound_curved, nullptr);
        rtcSetGeometryIntersectFunction(geometry, intersect_curved);
        attach(geometry, curved_geometry);
    }

    static void bound_curved(const RTCBoundsFunctionArguments* arguments) {
        const auto& index = *static_cast<const Index*>(arguments->geometryUserPtr);
        const Bounds bounds = index.all.curved[arguments->primID].solid.bounds();
        const Eigen::Vector3f low = index.to_embree(bounds.min() - ray_offset);
        const Eigen::Vector3f high = index.to_embree(bounds.max() + ray_offset);
        *arguments->bounds_o = {low.x(), low.y(), low.z(), 0, high.x(), high.y(), high.z(), 0};
    }

    /// Only single rays are cast, so the packet is an RTCRayHit.
    static void intersect_curved(const RTCIntersectFunctionNArguments* arguments) {
        const auto& index = *static_cast<const Index*>(arguments->geometryUserPtr);
        auto& [ray, hit] = *reinterpret_cast<RTCRayHit*>(arguments->rayhit);
        const double distance = ray_distance(index.all.curved[arguments->primID].solid,
                                             index.centre - ray_offset + Vec3(ray.org_x, ray.org_y, ray.org_z),
                                             Vec3(ray.dir_x, ray.dir_y, ray.dir_z));
        if (distance >= ray.tfar || index.lets_pass(ray, index.all.curved[arguments->primID].owner, 0)) return;
        ray.tfar = static_cast<float>(distance);
        hit.geomID = curved_geometry;
        hit.primID = arguments->primID;
    }

    RTCRayHit intersect(const Vec3& origin, const Vec3& direction, double range, Ray kind) const {
        const Eigen::Vector3f from = to_embree(origin + ray_offset);
        const Eigen::Vector3f along = direction.cast<float>();
        RTCRayHit query{};
        query.ray = {from.x(),
                     from.y(),
                     from.z(),
                     0,
                     along.x(),
                     along.y(),
                     along.z(),
                     0,
                     static_cast<float>(range),
                     ~0U,
                     static_cast<unsigned>(kind)};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
        rtcIntersect1(scene.get(), &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene.get(), &context, &query);
#endif
        return query;
    }

    Hit exact_hit(const RTCRayHit& query, const Vec3& origin, const Vec3& direction) const {
        Hit hit;
        if (query.hit.geomID == curved_geometry) {
            const auto& [solid, owner] = all.curved[query.hit.primID];
            hit = {ray_distance(solid, origin, direction), normal_at(solid, origin + query.ray.tfar * direction),
                   owner};
        } else {
            const auto& [triangle, owner, part] = all.facets[query.hit.primID];
            const Vec3 normal = triangle.area_normal().normalized();
            hit = {normal.dot(triangle.corners[0] - origin) / normal.dot(direction), normal, owner, part};
        }
        // The two differ widely only for a ray that grazes, where the exact one may have no hit at all.
        constexpr double widest_difference = 0.05;
        const bool agree = std::abs(hit.distance - query.ray.tfar) < widest_difference;
        hit.distance = agree ? std::max(hit.distance, 0.0) : query.ray.tfar;
        return hit;
    }

    void take_surfaces(const World& world) {
        for (const Object& object : world.objects) {
            surfaces.push_back(object.part_surfaces.empty() ? std::vector{object.surface} : object.part_surfaces);
            has_glass = has_glass || std::ranges::any_of(surfaces.back(), &Surface::glass);
        }
        surfaces.push_back({world.ground.value_or(Ground{}).surface});
    }
};

Scenery::Scenery(const World& world)
    : has_ground_(world.ground.has_value()), ground_id_(static_cast<EntityId>(world.objects.size())) {
    auto index = std::make_shared<Index>();
    index->take_surfaces(world);
    std::size_t triangles = 0;
    for (const Object& object : world.objects) {
        triangles += object.figure.mesh && !object.moves() ? object.figure.mesh->triangle_count() : 12;
    }
    index->all.facets.reserve(triangles);

    Bounds extent;
    for (EntityId id = 0; id < ground_id_; ++id) {
        const Figure& figure = world.objects[id].figure;
        if (world.objects[id].moves()) continue;
        extent.extend(figure.pose.to_parent(figure.envelope().pose.position));
        if (figure.mesh) {
            append_mesh(figure, id, index->all.facets);
        } else if (figure.shape.kind == Shape::Kind::box) {
            append_box({{figure.shape, figure.pose}, id}, index->all.facets);
        } else {
            index->all.curved.push_back({{figure.shape, figure.pose}, id});
        }
    }
    if (!extent.isEmpty()) index->centre = extent.center();
    if (!index->all.facets.empty()) index->attach_facets();
    if (!index->all.curved.empty()) index->attach_curved();
    rtcSetSceneFlags(index->scene.get(), RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(index->scene.get());
    if (rtcGetDeviceError(embree_device()) != RTC_ERROR_NONE) {
        throw SystemError("Embree could not index the world; free some memory or simplify the meshes");
    }
    index_ = std::move(index);
}

Hit Scenery::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    constexpr double rounding = 1e-3;
    Hit hit;
    if (has_ground_ && origin.z() * direction.z() < 0) hit = {-origin.z() / direction.z(), Vec3::UnitZ(), ground_id_};
    const RTCRayHit query = index_->intersect(origin, direction, std::min(hit.distance, range) + rounding, ray);
    if (query.hit.geomID != RTC_INVALID_GEOMETRY_ID) {
        // What is flush with the ground covers it.
        const Hit on_object = index_->exact_hit(query, origin, direction);
        if (on_object.distance <= hit.distance + 1e-7) hit = on_object;
    }
    return hit.distance <= range ? hit : Hit();
}

const Surface& Scenery::surface(EntityId owner, std::uint32_t part) const {
    return index_->surface(owner, part);
}

void Scenery::collect(const Vec3& centre, double radius, Nearby& found, const Cone* cone, const Vec3& apex) const {
    using Ids = std::vector<std::pair<unsigned, unsigned>>;  // geometry and primitive
    thread_local Ids ids;
    ids.clear();

    const Eigen::Vector3f local = index_->to_embree(centre);
    const float rounding = 1e-4F + 1e-6F * local.norm();
    RTCPointQuery query{local.x(), local.y(), local.z(), 0, static_cast<float>(radius) + rounding};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    const auto remember = [](RTCPointQueryFunctionArguments* arguments) {
        static_cast<Ids*>(arguments->userPtr)->emplace_back(arguments->geomID, arguments->primID);
        return false;
    };
    rtcPointQuery(index_->scene.get(), &query, &context, remember, &ids);
    if (cone != nullptr) {
        std::erase_if(ids, [&](const auto& id) {
            if (id.first != facet_geometry) return false;
            const auto& [a, b, c] = index_->all.facets[id.second].triangle.corners;
            return !cone->may_reach(Triangle{{a - apex, b - apex, c - apex}});
        });
    }
    std::ranges::sort(ids);

    found.facets.clear();
    found.curved.clear();
    if (has_ground_ && std::abs(centre.z()) <= radius)
        found.facets.push_back({ground_patch(centre, radius), ground_id_});
    for (const auto& [geometry, primitive] : ids) {
        if (geometry == facet_geometry) {
            found.facets.push_back(index_->all.facets[primitive]);
        } else {
            found.curved.push_back(index_->all.curved[primitive]);
        }
    }
}

}  // namespace simrob
