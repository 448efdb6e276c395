// Everything that moves, as shapes in the world's frame. Worked out once for all the sensors that sample together.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "core/physics/world_state.hpp"

namespace simrob::host {

class MovingShapes {
public:
    /// Both must outlive this. `people` may be null.
    MovingShapes(const WorldState& world_state, const Pedestrians* people)
        : world_state_(world_state), people_(people) {}

    void invalidate() { current_.store(false, std::memory_order_relaxed); }

    /// Appends the shapes of all but `except` that may reach into a ball. Several threads may do so at once.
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

    const WorldState& world_state_;
    const Pedestrians* people_;
    std::atomic<bool> current_ = false;
    std::mutex updating_;
    std::vector<OwnedShape> shapes_;
    std::vector<Group> groups_;  ///< in order of x
    double largest_radius_ = 0;
};

}  // namespace simrob::host
