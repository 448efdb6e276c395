// The navigation parts for Python, which calls them through ctypes, so that any version of it will do.
// sdk/python/simrob/parts is the other side. Each part is a library of its own, which a sandbox can hide.
#pragma once

#include <simrob/controller.h>

#include <functional>
#include <map>
#include <memory>
#include <simrob/navigation/distance_field.hpp>
#include <span>
#include <stdexcept>
#include <string>

namespace simrob::bindings {

using namespace navigation;

using Numbers = std::span<const double>;
using Result = std::vector<double>;

/// What lasts from one call to the next.
struct Object {
    virtual ~Object() = default;
};

struct Call {
    std::vector<Numbers> arguments;
    Object** handle = nullptr;

    template <typename Kind>
    Kind& self() const {
        return static_cast<Kind&>(**handle);
    }
    /// Of the first two arguments.
    OccupancyGrid map() const;
    DistanceField distances() const;
};

using Functions = std::map<std::string, Result (*)(const Call&)>;

/// Each part defines it. A function throws std::exception for bad arguments.
const Functions& functions();

inline Pose pose_from(Numbers numbers) {
    return {{numbers[0], numbers[1]}, numbers[2]};
}

/// With its shape and its noise alone.
SimrobRobot robot_from(Numbers numbers);

Result flattened(const std::vector<Vec>& points);

}  // namespace simrob::bindings
