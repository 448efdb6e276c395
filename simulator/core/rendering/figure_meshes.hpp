// The parts of a person's figure, as small meshes that all people share.
#pragma once

#include "core/rendering/appearance.hpp"

namespace simrob::host {

/// The sizes of the person that the meshes fit. Metres.
namespace model_person {
inline constexpr double height = 1.75;
inline constexpr double radius = 0.18;
inline constexpr double ankle = 0.07;  ///< above the sole
inline constexpr double shin = 0.42;
inline constexpr double thigh = 0.42;
inline constexpr double trunk = 0.5;  ///< from the hip joints to the shoulder joints
inline constexpr double upper_arm = 0.28;
inline constexpr double forearm = 0.24;
}  // namespace model_person

/// Each faces +x. A limb hangs down from its joint, which is the origin. `hips` and `chest` have their origin between
/// the hip joints, and the parts of the head have theirs at the top of the hair.
struct FigureMeshes {
    using Part = std::shared_ptr<const Mesh>;

    Part thigh, shin, shoe, upper_arm, forearm, hand, hips, chest, head, short_hair, long_hair, eyes, mouth;

    std::vector<Part> all() const {
        return {thigh, shin, shoe, upper_arm, forearm, hand, hips, chest, head, short_hair, long_hair, eyes, mouth};
    }
};

const FigureMeshes& figure_meshes(FigureDetail detail);

}  // namespace simrob::host
