// The world as one sensor sees it at one instant.
#pragma once

#include <span>
#include <vector>

#include "physics/arena.hpp"

namespace simrob {

/// Everything that moves, as shapes in the world's frame. Worked out once for all the sensors that sample together.
class MovingShapes {
public:
    /// `robots` are in the order of the arena's vehicles. Both must outlive this.
    MovingShapes(const Arena& arena, const std::vector<RobotModel>& robots) : arena_(arena), robots_(robots) {}

    void invalidate() { current_ = false; }

    /// Appends the shapes of all but `except` that may reach into a ball.
    void collect(const Vec3& centre, double radius, EntityId except, std::vector<OwnedShape>& found);

private:
    struct Group {
        EntityId owner;
        Vec3 centre;
        double radius;
        std::size_t begin;
        std::size_t end;
    };

    void update();

    const Arena& arena_;
    const std::vector<RobotModel>& robots_;
    bool current_ = false;
    std::vector<OwnedShape> shapes_;
    std::vector<Group> groups_;
};

class View {
public:
    View(const Scenery& all_scenery, MovingShapes& moving, const Vehicle& carrier)
        : scenery(all_scenery), vehicle(carrier), moving_(moving) {}

    const Scenery& scenery;
    const Vehicle& vehicle;
    Pose pose;  ///< the sensor's, in the world

    /// Finds the moving shapes within `range`. With `sees_self` they include the robot's own body, except for the
    /// parts that the sensor is mounted on or in. Call before what follows.
    void look_around(double range, bool sees_self);

    std::span<const OwnedShape> shapes() const { return shapes_; }

    /// The distance to the first surface along a unit direction in the world's frame; infinity beyond `range`.
    double cast(const Vec3& direction, double range) const;

    /// Whether the sensor has been pressed into something, as one on a bumper is in a collision.
    bool is_buried() const;

private:
    MovingShapes& moving_;
    std::vector<OwnedShape> shapes_;
};

}  // namespace simrob
