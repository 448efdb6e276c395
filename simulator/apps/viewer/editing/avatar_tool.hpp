// Walks a guest's avatar, to a click or by the keys.
#pragma once

#include "apps/viewer/editing/tool.hpp"
#include "apps/viewer/participant.hpp"

namespace simrob::host::viewer {

class AvatarTool {
public:
    /// `participant` must outlive it.
    AvatarTool(Participant& participant, std::size_t person) : participant_(participant), person_(person) {}

    void click(const Pointer& pointer, const ToolContext& site);
    /// `stick` is up the picture and to its left, each from -1 to 1.
    void steer(const std::array<double, 2>& stick, const View& view, const ToolContext& site);
    /// They were last sent by the keys, which may well push against a wall.
    bool is_steered() const { return !goal_; }

    void sketch(Sketch& sketch, const Snapshot& now) const;

private:
    /// How far the keys last sent them.
    struct Stretch {
        Vec3 direction;
        Vec3 end;
        double length = 0;
        double time = 0;
    };

    void send_along(const Vec3& direction, double longest, const ToolContext& site);

    Participant& participant_;
    std::size_t person_;
    std::optional<Vec3> goal_;        ///< of the last click, until a key is pressed
    std::optional<Stretch> stretch_;  ///< while the stick is pushed
};

}  // namespace simrob::host::viewer
