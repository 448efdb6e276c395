// How large a mesh file may be, and how one is refused.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace simrob::host::meshes {

/// The limit on placed nodes, and on placed parts. Like `most_triangles`, it counts every instance.
inline constexpr std::size_t most_objects = 500'000;
inline constexpr std::size_t deepest_nesting = 1000;

/// Why a file cannot be loaded, and the remedy. `load_mesh` adds the file's name.
class Refusal : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

Refusal damaged(std::string_view symptom);
Refusal cut_short(std::string_view symptom);
Refusal not_finite(std::string_view place);
Refusal without_triangles();

struct SceneSize {
    std::uint64_t triangles = 0;
    std::uint64_t objects = 0;
};

/// These throw a Refusal past the limits.
void check_size(const SceneSize& size);
void check_nesting(std::size_t depth);

/// A node of a scene in which several parents may share a child.
struct GraphNode {
    std::uint64_t triangles = 0;
    std::vector<std::size_t> children;
};

/// The size below `root` with every instance placed, in time linear in the graph. Refuses cycles, and checks the
/// limits.
SceneSize placed_size(const std::vector<GraphNode>& graph, std::size_t root);

}  // namespace simrob::host::meshes
