#include "geometry/scenery.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

#include "geometry/cone.hpp"
#include "model/errors.hpp"
#include "model/world.hpp"

namespace simrob {
namespace {

enum GeometryId : unsigned { facet_geometry, curved_geometry };

/// What Embree has found along a ray.
struct Strike {
    unsigned geometry = RTC_INVALID_GEOMETRY_ID;
    unsigned primitive = 0;
    float distance = 0;
};

constexpr std::size_t packet_size = 8;
constexpr double ray_overshoot = 1e-3;  // m; for single precision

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
    bool lets_pass(unsigned ray_id, EntityId owner, std::uint32_t part) const {
        return static_cast<Ray>(ray_id) == Ray::light && surface(owner, part).glass;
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
        for (unsigned i = 0; i < arguments->N; ++i) {
            if (arguments->valid[i] == 0) continue;
            const Facet& facet = index.all.facets[RTCHitN_primID(arguments->hit, arguments->N, i)];
            if (index.lets_pass(RTCRayN_id(arguments->ray, arguments->N, i), facet.owner, facet.part))
                arguments->valid[i] = 0;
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

    static void intersect_curved(const RTCIntersectFunctionNArguments* arguments) {
        const auto& index = *static_cast<const Index*>(arguments->geometryUserPtr);
        const auto& [solid, owner, part] = index.all.curved[arguments->primID];
        const unsigned count = arguments->N;
        RTCRayN* rays = RTCRayHitN_RayN(arguments->rayhit, count);
        RTCHitN* hits = RTCRayHitN_HitN(arguments->rayhit, count);
        for (unsigned i = 0; i < count; ++i) {
            if (arguments->valid[i] == 0 || index.lets_pass(RTCRayN_id(rays, count, i), owner, 0)) continue;
            const Vec3 from(RTCRayN_org_x(rays, count, i), RTCRayN_org_y(rays, count, i),
                            RTCRayN_org_z(rays, count, i));
            const Vec3 along(RTCRayN_dir_x(rays, count, i), RTCRayN_dir_y(rays, count, i),
                             RTCRayN_dir_z(rays, count, i));
            const double distance = ray_distance(solid, index.centre - ray_offset + from, along);
            if (distance >= RTCRayN_tfar(rays, count, i)) continue;
            RTCRayN_tfar(rays, count, i) = static_cast<float>(distance);
            RTCHitN_geomID(hits, count, i) = curved_geometry;
            RTCHitN_primID(hits, count, i) = arguments->primID;
        }
    }

    Strike intersect(const Vec3& origin, const Vec3& direction, double range, Ray kind) const {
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
        return {query.hit.geomID, query.hit.primID, query.ray.tfar};
    }

    /// Whether neighbouring rays tend to meet the same triangles.
    bool is_coarse() const {
        return all.facets.size() < 50'000;
    }

    /// The same for a packet of light rays, with the widest vector instructions that the processor has.
    std::array<Strike, packet_size> intersect(const Vec3& origin, std::span<const Vec3> directions,
                                              double range) const {
        const Eigen::Vector3f from = to_embree(origin + ray_offset);
        alignas(32) std::array<int, packet_size> valid{};
        RTCRayHit8 query{};
        for (std::size_t i = 0; i < directions.size(); ++i) {
            valid[i] = -1;
            query.ray.org_x[i] = from.x();
            query.ray.org_y[i] = from.y();
            query.ray.org_z[i] = from.z();
            query.ray.dir_x[i] = static_cast<float>(directions[i].x());
            query.ray.dir_y[i] = static_cast<float>(directions[i].y());
            query.ray.dir_z[i] = static_cast<float>(directions[i].z());
            query.ray.tfar[i] = static_cast<float>(range);
            query.ray.mask[i] = ~0U;
            query.ray.id[i] = static_cast<unsigned>(Ray::light);
            query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
#if RTC_VERSION_MAJOR >= 4
        RTCIntersectArguments arguments;
        rtcInitIntersectArguments(&arguments);
        if (is_coarse()) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
        rtcIntersect8(valid.data(), scene.get(), &query, &arguments);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        if (is_coarse()) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        rtcIntersect8(valid.data(), scene.get(), &context, &query);
#endif
        std::array<Strike, packet_size> strikes;
        for (std::size_t i = 0; i < packet_size; ++i) {
            strikes[i] = {query.hit.geomID[i], query.hit.primID[i], query.ray.tfar[i]};
        }
        return strikes;
    }

    double exact_distance(const Strike& strike, const Vec3& origin, const Vec3& direction) const {
        if (strike.geometry == RTC_INVALID_GEOMETRY_ID) return infinity;
        double distance = 0;
        if (strike.geometry == curved_geometry) {
            distance = ray_distance(all.curved[strike.primitive].solid, origin, direction);
        } else {
            const Triangle& triangle = all.facets[strike.primitive].triangle;
            const Vec3 normal = triangle.area_normal();
            distance = normal.dot(triangle.corners[0] - origin) / normal.dot(direction);
        }
        // The two differ widely only for a ray that grazes, where the exact one may have no hit at all.
        constexpr double widest_difference = 0.05;
        return std::abs(distance - strike.distance) < widest_difference ? std::max(distance, 0.0) : strike.distance;
    }

    Hit hit_for(const Strike& strike, const Vec3& origin, const Vec3& direction, double distance) const {
        if (strike.geometry == curved_geometry) {
            const auto& [solid, owner, part] = all.curved[strike.primitive];
            return {distance, normal_at(solid, origin + strike.distance * direction), owner};
        }
        const auto& [triangle, owner, part] = all.facets[strike.primitive];
        return {distance, triangle.area_normal().normalized(), owner, part};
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

double Scenery::ground_distance(const Vec3& origin, const Vec3& direction) const {
    return has_ground_ && origin.z() * direction.z() < 0 ? -origin.z() / direction.z() : infinity;
}

Hit Scenery::trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const {
    const double to_ground = ground_distance(origin, direction);
    const Strike strike = index_->intersect(origin, direction, std::min(to_ground, range) + ray_overshoot, ray);
    const double distance = index_->exact_distance(strike, origin, direction);
    constexpr double flush = 1e-7;  // what is flush with the ground covers it
    if (distance < infinity && distance <= to_ground + flush) {
        return distance <= range ? index_->hit_for(strike, origin, direction, distance) : Hit();
    }
    return to_ground <= range && to_ground < infinity ? Hit{to_ground, Vec3::UnitZ(), ground_id_} : Hit();
}

void Scenery::shine(const Vec3& origin, std::span<const Vec3> directions, double range,
                    std::span<double> distances) const {
    constexpr double widest_packet = 0.85;  // cos 32 deg; rays that spread more share too little of their way
    for (std::size_t first = 0; first < directions.size(); first += packet_size) {
        const auto packet = directions.subspan(first, std::min(packet_size, directions.size() - first));
        const bool is_narrow = packet.size() > 1 && packet.front().dot(packet.back()) > widest_packet;
        const auto strikes =
            is_narrow ? index_->intersect(origin, packet, range + ray_overshoot) : std::array<Strike, packet_size>();
        for (std::size_t i = 0; i < packet.size(); ++i) {
            const Strike strike =
                is_narrow ? strikes[i] : index_->intersect(origin, packet[i], range + ray_overshoot, Ray::light);
            const double distance =
                std::min(index_->exact_distance(strike, origin, packet[i]), ground_distance(origin, packet[i]));
            distances[first + i] = distance <= range ? distance : infinity;
        }
    }
}

const Surface& Scenery::surface(EntityId owner, std::uint32_t part) const {
    return index_->surface(owner, part);
}

void Scenery::collect(const Vec3& centre, double radius, Nearby& found, const Cone* cone, const Vec3& apex) const {
    using Ids = std::array<std::vector<unsigned>, 2>;  // by GeometryId
    thread_local Ids ids;
    auto& [facets, curved] = ids;
    facets.clear();
    curved.clear();

    const Eigen::Vector3f local = index_->to_embree(centre);
    const float rounding = 1e-4F + 1e-6F * local.norm();
    RTCPointQuery query{local.x(), local.y(), local.z(), 0, static_cast<float>(radius) + rounding};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    const auto remember = [](RTCPointQueryFunctionArguments* arguments) {
        (*static_cast<Ids*>(arguments->userPtr))[arguments->geomID].push_back(arguments->primID);
        return false;
    };
    rtcPointQuery(index_->scene.get(), &query, &context, remember, &ids);
    if (cone != nullptr) {
        std::erase_if(facets, [&](unsigned id) {
            const auto& [a, b, c] = index_->all.facets[id].triangle.corners;
            return !cone->may_reach(Triangle{{a - apex, b - apex, c - apex}});
        });
    }
    boost::sort::pdqsort_branchless(facets.begin(), facets.end());
    std::ranges::sort(curved);

    found.facets.clear();
    found.curved.clear();
    if (has_ground_ && std::abs(centre.z()) <= radius)
        found.facets.push_back({ground_patch(centre, radius), ground_id_});
    for (const unsigned id : facets) {
        found.facets.push_back(index_->all.facets[id]);
    }
    for (const unsigned id : curved) {
        found.curved.push_back(index_->all.curved[id]);
    }
}

}  // namespace simrob
