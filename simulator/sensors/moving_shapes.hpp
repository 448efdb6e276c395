// Everything that moves, as shapes in the world's frame. Worked out once for all the sensors that sample together.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "physics/arena.hpp"

namespace simrob {

class MovingShapes {
public:
    /// The arena must outlive this.
    explicit MovingShapes(const Arena& arena) : arena_(arena) {}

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

    const Arena& arena_;
    std::atomic<bool> current_ = false;
    std::mutex updating_;
    std::vector<OwnedShape> shapes_;
    std::vector<Group> groups_;  ///< in order of x
    double largest_radius_ = 0;
};

}  // namespace simrob
