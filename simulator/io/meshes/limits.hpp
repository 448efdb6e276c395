// How large a mesh file may be, and how one is refused.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace simrob::host::meshes {

/// The limit on placed parts. Like `most_triangles`, it counts every instance.
inline constexpr std::size_t most_objects = 500'000;

/// Why a file cannot be loaded, and the remedy. `load_mesh` adds the file's name.
class Refusal : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

Refusal damaged(std::string_view symptom);
Refusal cut_short(std::string_view symptom);
Refusal not_finite(std::string_view place);
Refusal too_far(std::string_view place, double distance);
Refusal without_triangles();

struct SceneSize {
    std::uint64_t triangles = 0;
    std::uint64_t objects = 0;
};

/// Throws a Refusal past the limits.
void check_size(const SceneSize& size);

}  // namespace simrob::host::meshes
