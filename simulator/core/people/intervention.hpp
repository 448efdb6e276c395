// What the user can do to a world's people, places and smart objects while it runs. Indices are as in Population.
#pragma once

#include <variant>

#include "core/model/place.hpp"

namespace simrob::host {
namespace intervention {

struct Fire {
    std::size_t event = 0;
};

/// Whatever its hours are.
struct SetOpen {
    PlaceId place = 0;
    bool is_open = true;
};

struct SetCapacity {
    PlaceId place = 0;
    std::optional<int> capacity;
};

struct SetState {
    std::size_t smart_object = 0;
    std::size_t state = 0;
};

/// Without a point, they take up their own life again.
struct Guide {
    std::size_t person = 0;
    std::optional<Vec3> to;
};

}  // namespace intervention

using Intervention = std::variant<intervention::Fire, intervention::SetOpen, intervention::SetCapacity,
                                  intervention::SetState, intervention::Guide>;

}  // namespace simrob::host
