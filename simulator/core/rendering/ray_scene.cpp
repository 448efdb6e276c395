#include "core/rendering/ray_scene.hpp"

#include "core/rendering/appearance.hpp"

namespace simrob::host {

RayScene::RayScene(const Shot& shot)
    : shot_(shot), axes_(shot.pose.rotation.cast<float>()), tree_(rtcNewScene(shot.scenery.device), rtcReleaseScene) {
    for (const Visual& visual : shot.scenery.fixed) {
        add(visual, {});
    }
    for (const auto& [object, visuals] : shot.scenery.moving) {
        for (const Visual& visual : visuals) {
            add(visual, shot.now.objects[object]);
        }
    }
    add_robots();
    add_population();
    for (const Geom& lamp : lit_lamps(shot.world, shot.now)) {
        add(passing_.emplace_back(shot.scenery.visual_of_shape(lamp, true)), {});
    }
    embree::commit(shot.scenery.device, tree_.get());
}

void RayScene::add_robots() {
    constexpr double mounting_tolerance = 2e-3;  // m
    for (std::size_t robot = 0; robot < shot_.scenery.links.size(); ++robot) {
        const bool is_carrier = robot == shot_.carrier;
        if (is_carrier && !shot_.sees_carrier) continue;
        for (std::size_t link = 0; link < shot_.scenery.links[robot].size(); ++link) {
            const Pose& pose = shot_.now.robots[robot].links[link];
            for (const Visual& visual : shot_.scenery.links[robot][link]) {
                const auto& [shape, place] = visual.envelope;
                if (!is_carrier || !shape.contains((pose * place).to_local(shot_.pose.position), mounting_tolerance))
                    add(visual, pose);
            }
        }
    }
}

void RayScene::add_population() {
    const Population& population = shot_.world.population;
    const PopulationState& now = shot_.now.population;
    for (std::size_t i = 0; i < now.people.size(); ++i) {
        if (now.people[i].activity == Activity::gone || !may_show(now.people[i].position, population.people[i].height))
            continue;
        for (const Geom& part : figure_of(population.people[i], now.people[i], i)) {
            add(passing_.emplace_back(shot_.scenery.visual_of_shape(part, false)), {});
        }
    }
    for (std::size_t i = 0; i < now.smart_objects.size(); ++i) {
        if (const std::optional<Geom> light = light_of(population.smart_objects[i], now.smart_objects[i]))
            add(passing_.emplace_back(shot_.scenery.visual_of_shape(*light, true)), {});
    }
}

/// Whether a ball, or the shadow that it throws, may be in the picture.
bool RayScene::may_show(const Vec3& centre, double radius) const {
    const double reach = 4 * radius + 3 * std::max(centre.z() - std::min(shot_.pose.position.z(), 0.0), 0.0);
    const Vec3 seen = shot_.pose.to_local(centre);
    const double half_angle = shot_.lens.half_diagonal();
    return seen.x() - reach < shot_.farthest && radius > 0.05 * shot_.lens.pixel_angle() * seen.norm() &&
           seen.tail<2>().norm() * std::cos(half_angle) - seen.x() * std::sin(half_angle) < reach;
}

void RayScene::add(const Visual& visual, const Pose& carrier) {
    if (!may_show(carrier.to_parent(visual.envelope.pose.position), visual.envelope.shape.half_size.norm())) return;
    const Pose pose = carrier * visual.pose;
    Eigen::Matrix<float, 3, 4> transform;
    transform << (pose.rotation * visual.scale.asDiagonal()).cast<float>(),
        (pose.position - shot_.pose.position).cast<float>();
    RTCGeometry geometry = rtcNewGeometry(shot_.scenery.device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, visual.mesh->tree.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, transform.data());
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(tree_.get(), geometry, static_cast<unsigned>(instances_.size()));
    rtcReleaseGeometry(geometry);
    instances_.push_back({&visual, transform.leftCols<3>()});
}

void RayScene::aim(RayPacket& packet, std::size_t i, const Eigen::Vector2f& slope) const {
    const auto along = [&](int axis) {
        return embree::as_component(axes_(axis, 0) - slope.x() * axes_(axis, 1) - slope.y() * axes_(axis, 2));
    };
    RTCRay8& ray = packet.query.ray;
    packet.is_active[i] = -1;
    ray.dir_x[i] = along(0);
    ray.dir_y[i] = along(1);
    const float rise = ray.dir_z[i] = along(2);
    ray.mask[i] = ~0U;
    const auto height = static_cast<float>(shot_.pose.position.z());
    const float over_ceiling = height - static_cast<float>(shot_.ceiling);
    constexpr float nearest = 1e-4F;  // m; a lens may lie on a surface
    ray.tnear[i] = over_ceiling > 0 && rise < 0 ? over_ceiling / -rise : nearest;
    const float to_ground = shot_.world.ground && height * rise < 0 ? -height / rise : HUGE_VALF;
    packet.meets_ground[i] = to_ground <= shot_.farthest;
    packet.ends[i] = std::min(to_ground, static_cast<float>(shot_.farthest));
}

void RayScene::trace(RayPacket& packet) const {
    for (std::size_t i = 0; i < RayPacket::size; ++i) {
        packet.query.ray.tfar[i] = packet.ends[i] * 1.0001F;  // what is flush with the ground covers it
        packet.query.hit.geomID[i] = packet.query.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
    }
    embree::Context context;
    embree::initialise(context);
    embree::intersect(tree_.get(), context, packet.is_active.data(), packet.query, true);
}

void RayScene::find_shaded(const int* is_active, RTCRay8& rays) const {
    embree::Context context;
    embree::initialise(context);
    embree::find_occluded(tree_.get(), context, is_active, rays);
}

}  // namespace simrob::host
