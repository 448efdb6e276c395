// The world as one sensor sees it at one instant.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/sensors/scene.hpp"

namespace simrob::host {

class View {
public:
    View(Scene& shared, const Vehicle& carrier)
        : scene(shared), geometry(shared.world_state.geometry()), vehicle(carrier) {}

    Scene& scene;
    const StaticGeometry& geometry;
    const Vehicle& vehicle;
    Pose pose;  ///< the sensor's, in the world

    /// Finds the moving shapes within `range`. With `sees_self` they include the robot's own body, except for the
    /// parts that the sensor is mounted on or in. Call before what follows, and again after any other
    /// view on the thread has looked around.
    void look_around(double range, bool sees_self) { look_within({pose.position, range}, sees_self); }
    /// The same for a sensor that has no use for what lies outside a cone or a plane.
    void look_within(FieldOfView field, bool sees_self);

    std::span<const OwnedShape> shapes() const { return nearby; }

    /// The first surface within `range` along a unit direction. All is in the world's frame.
    Hit trace(const Vec3& origin, const Vec3& direction, double range, Ray ray) const;
    /// The same for light from the sensor.
    Hit shine(const Vec3& direction, double range) const { return trace(pose.position, direction, range, Ray::light); }
    /// The distances alone, for many directions in order.
    void shine(std::span<const Vec3> directions, double range, std::span<double> distances) const;
    /// The same for the beams of a fan.
    void scan(const BeamFan& fan, double range, std::span<double> distances) const;

    /// Whether the sensor is inside something, as one on a bumper is in a collision. One that lies exactly on a
    /// surface is judged a little `ahead`, so that it does not look through what it is pressed against.
    bool is_buried(double ahead = 4 * flush_depth) const;

private:
    /// For each mesh, how much more often a ray from the sensor leaves it than enters it.
    std::map<EntityId, int> count_exits(const Vec3& direction, double range) const;

    /// One list serves all views of a thread: in a crowd it is too long for each robot to have.
    static thread_local std::vector<OwnedShape> nearby;
};

/// Unit vectors that fill a cone about +x evenly: the axis, and rings of 6, 12 and so on, the last on the rim.
std::vector<Vec3> fill_cone(double half_angle, int rings);

}  // namespace simrob::host
