#include "tools/gltf/hazard_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/gltf/environment.hpp"

namespace simrob::host::gltf {

void HazardNodes::update(const PopulationState& now) {
    const std::size_t unchanged = std::ranges::mismatch(cells_, now.hazard).in1 - cells_.begin();
    for (; cells_.size() > unchanged; patches_.pop_back()) {
        scene_.show(patches_.back().node, false);
        cells_.resize(patches_.back().first);
    }
    if (cells_.size() == now.hazard.size()) return;

    MeshPart part;
    for (std::size_t i = cells_.size(); i < now.hazard.size(); ++i) {
        // Above painted lines. Two hazards may cover the same square, and must not lie in one plane.
        const double lift = 0.02 + 2e-5 * static_cast<double>(i % 101);
        append_square(part, Vec3(now.hazard[i][0], now.hazard[i][1], now.hazard[i][2] + lift), hazard_cell);
    }
    if (!group_) group_ = scene_.add({.name = "hazard"});
    const Material embers{.name = "hazard", .diffuse = {1, 0.35F, 0.05F}, .opacity = 0.8F};
    const NodeId node = models_.add({fmt::format("hazard/{}", patches_.size()), group_},
                                    Mesh{.parts = {part}, .materials = {embers}}, Finish::glowing);
    scene_.show(node, true);
    patches_.push_back({cells_.size(), node});
    cells_ = now.hazard;
}

}  // namespace simrob::host::gltf
