// Everything that moves, as shapes in the world's frame. Worked out once for all the sensors that sample together.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "core/geometry/cone.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

/// Where in a ball a sensor can see.
struct FieldOfView {
    Vec3 centre;
    double radius = 0;
    std::optional<Cone> cone;    ///< only in this, from the centre
    Vec3 normal = Vec3::Zero();  ///< or only in the plane through the centre that has this normal
    double blind_radius = 0;     ///< what is this near counts wherever it is, since it may bury the sensor
};

class MovingShapes {
public:
    /// Both must outlive this. `people` may be null.
    MovingShapes(const WorldState& world_state, const Pedestrians* people)
        : world_state_(world_state), people_(people) {}

    void invalidate() { current_.store(false, std::memory_order_relaxed); }

    /// Appends the shapes of all but `except` that may reach into a field. Several threads may do so at once.
    void collect(const FieldOfView& field, EntityId except, std::vector<OwnedShape>& found);

private:
    struct Group {
        double band;  ///< the number of its strip of the world, along y
        EntityId owner;
        Vec3 centre;
        double radius;
        std::size_t begin;
        std::size_t end;
    };

    void update();
    void collect(const Group& group, const FieldOfView& field, std::vector<OwnedShape>& found) const;

    const WorldState& world_state_;
    const Pedestrians* people_;
    std::atomic<bool> current_ = false;
    std::mutex updating_;
    std::vector<OwnedShape> shapes_;
    std::vector<Group> groups_;  ///< in order of band, and then of x
    double largest_radius_ = 0;
};

}  // namespace simrob::host
