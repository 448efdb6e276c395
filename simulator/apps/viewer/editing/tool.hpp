// A way of editing with the pointer. It needs no graphics, and changes nothing itself: it says what is to be done.
#pragma once

#include "apps/viewer/editing/pointer.hpp"
#include "apps/viewer/sketch.hpp"
#include "core/people/intervention.hpp"
#include "io/editing/edit.hpp"
#include "tools/cameras/scene_queries.hpp"

namespace simrob::host::viewer {

/// What a tool works on.
struct ToolContext {
    Situation situation;
    const SceneQueries& queries;
    std::size_t robot = 0;  ///< the chosen one, if there are any
};

class Tool {
public:
    virtual ~Tool() = default;

    struct Press {
        bool holds = false;  ///< the drag that follows is the tool's, and not the camera's
        std::optional<Edit> change;
        std::optional<Intervention> intervention;
    };
    virtual Press press(const Pointer& pointer, const ToolContext& site) = 0;
    /// Each edit takes the place of the drag's earlier ones.
    virtual std::optional<Edit> drag(const Pointer& pointer, const ToolContext& site) = 0;
    /// Of what is picked.
    virtual std::optional<Edit> removal(const ToolContext& site) = 0;
    /// Ends what was begun, or else lets go of what is picked. False if there was neither.
    virtual bool cancel() = 0;

    virtual void sketch(Sketch& sketch, const ToolContext& site) const = 0;
};

/// The surface under the pointer, or the foot of the wall there; or else the ground.
std::optional<Vec3> floor_under(const Pointer& pointer, const ToolContext& site);

/// The height of the floor that the chosen robot is on, or 0.
double floor_level(const ToolContext& site);
/// The longest side of the chosen robot, or 1 m. New things are sized to suit it.
double robot_size(const ToolContext& site);

inline constexpr Colour picked_colour{1, 0.85F, 0.15F};

inline void sketch_handle(Sketch& sketch, const Vec3& point, const Colour& colour, double diameter = 13) {
    sketch.dot({point, {{0.05F, 0.07F, 0.1F}}}, diameter + 4);
    sketch.dot({point, {colour}}, diameter);
}

/// `stem` with the first number after it that `is_taken` allows.
inline std::string first_free(const std::string& stem, const std::function<bool(const std::string&)>& is_taken) {
    int number = 1;
    while (is_taken(stem + std::to_string(number)))
        ++number;
    return stem + std::to_string(number);
}

}  // namespace simrob::host::viewer
