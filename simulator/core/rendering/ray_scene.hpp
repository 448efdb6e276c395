// What is in sight of one shot, in one tree. Its origin is the eye, which keeps single precision exact nearby, and its
// axes are the world's.
#pragma once

#include <deque>

#include "core/rendering/rendering.hpp"
#include "core/rendering/scenery.hpp"

namespace simrob::host {

/// Up to eight rays from the eye. A ray goes 1 along the camera's axis for each unit of its length.
struct RayPacket {
    static constexpr std::size_t size = 8;

    alignas(32) std::array<int, size> is_active{};  ///< -1 or 0, as Embree has it
    RTCRayHit8 query{};
    std::array<float, size> ends{};  ///< where each meets the ground, or gives up
    std::array<bool, size> meets_ground{};

    Eigen::Vector3f direction(std::size_t i) const {
        return {query.ray.dir_x[i], query.ray.dir_y[i], query.ray.dir_z[i]};
    }
    bool has_hit(std::size_t i) const { return query.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID; }
    float length(std::size_t i) const { return has_hit(i) ? query.ray.tfar[i] : ends[i]; }
    /// The same for rays that meet the same triangle, or the ground, or the sky.
    std::uint64_t target(std::size_t i) const {
        if (!has_hit(i)) return meets_ground[i] ? 1 : 2;
        const std::uint64_t instance = query.hit.instID[0][i];
        return (instance + 1) << 34U | std::uint64_t{query.hit.geomID[i]} << 32U | query.hit.primID[i];
    }
    /// Lets one go on from what it has hit.
    void pass_through(std::size_t i) { query.ray.tnear[i] = query.ray.tfar[i] * 1.00001F + 1e-6F; }
};

class RayScene {
public:
    struct Instance {
        const Visual* visual;
        Eigen::Matrix3f stretch;  ///< from its mesh's axes to the world's
    };

    /// `shot` must outlive it.
    explicit RayScene(const Shot& shot);

    /// Makes a ray active. `slope` is as Lens gives it.
    void aim(RayPacket& packet, std::size_t i, const Eigen::Vector2f& slope) const;
    void trace(RayPacket& packet) const;
    /// Sets `tfar` to minus infinity for each active ray that something opaque stops.
    void find_shaded(const int* is_active, RTCRay8& rays) const;

    const Instance& instance(unsigned number) const { return instances_[number]; }

private:
    void add(const Visual& visual, const Pose& carrier);
    void add_robots();
    void add_population();
    bool may_show(const Vec3& centre, double radius) const;

    const Shot& shot_;
    Eigen::Matrix3f axes_;
    embree::ScenePointer tree_;
    std::vector<Instance> instances_;
    std::deque<Visual> passing_;  ///< people and lamps, which are made for each shot
};

}  // namespace simrob::host
