#include "io/meshes/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/mesh.hpp"

namespace simrob::host::meshes {
namespace {

class GraphMeasure {
public:
    explicit GraphMeasure(const std::vector<GraphNode>& graph) : graph_(graph), subtrees_(graph.size()) {}

    struct Subtree {
        enum class State { unseen, open, measured };

        State state = State::unseen;
        SceneSize size;
        std::size_t height = 0;
    };

    const Subtree& measure(std::size_t node, std::size_t depth) {
        if (node >= graph_.size()) throw damaged("a node has a child that does not exist");
        Subtree& subtree = subtrees_[node];
        if (subtree.state == Subtree::State::open) throw damaged("a node contains itself, in a cycle");
        check_nesting(depth + subtree.height);
        if (subtree.state == Subtree::State::measured) return subtree;

        subtree = {Subtree::State::open, {graph_[node].triangles, depth > 0 ? 1U : 0U}};
        check_size(subtree.size);
        for (const std::size_t child : graph_[node].children) {
            const Subtree& below = measure(child, depth + 1);
            subtree.size.triangles += below.size.triangles;
            subtree.size.objects += below.size.objects;
            subtree.height = std::max(subtree.height, below.height + 1);
            check_size(subtree.size);  // at every step, so that the sums cannot overflow
        }
        subtree.state = Subtree::State::measured;
        return subtree;
    }

private:
    const std::vector<GraphNode>& graph_;
    std::vector<Subtree> subtrees_;
};

}  // namespace

Refusal damaged(std::string_view symptom) {
    return Refusal{fmt::format("it is damaged or truncated: {}. Export it again", symptom)};
}

Refusal cut_short(std::string_view symptom) {
    return Refusal{fmt::format("it is truncated: {}. Export it again, or copy it again in full", symptom)};
}

Refusal not_finite(std::string_view place) {
    return Refusal{fmt::format(
        "{} has a vertex that is not finite or is absurdly far away. Export it again without that vertex", place)};
}

Refusal without_triangles() {
    return Refusal{"it holds no triangles. Export it again with its faces; points and lines are not enough"};
}

void check_size(const SceneSize& size) {
    if (size.triangles > most_triangles) {
        throw Refusal(
            fmt::format("it places at least {} triangles, and the limit is {}. Simplify it, as with Blender's Decimate",
                        size.triangles, most_triangles));
    }
    if (size.objects > most_objects) {
        throw Refusal(fmt::format("it places at least {} objects, and the limit is {}. Join objects or delete some",
                                  size.objects, most_objects));
    }
}

void check_nesting(std::size_t depth) {
    if (depth <= deepest_nesting) return;
    throw Refusal(
        fmt::format("it is nested deeper than the limit of {} levels. Flatten its hierarchy", deepest_nesting));
}

SceneSize placed_size(const std::vector<GraphNode>& graph, std::size_t root) {
    return GraphMeasure(graph).measure(root, 0).size;
}

}  // namespace simrob::host::meshes
