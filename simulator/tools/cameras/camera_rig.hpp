// Moves the camera: after a robot, over it, on it, or freely about a point.
#pragma once

#include <optional>

#include "tools/cameras/framing.hpp"
#include "tools/cameras/scene_queries.hpp"
#include "tools/cameras/view.hpp"

namespace simrob::host::viewer {

/// The robot to follow.
struct Subject {
    Pose pose;
    Bounds extent;  ///< in its own frame
    bool has_wheels = true;
};

class CameraRig {
public:
    /// Starts settled on the subject, or orbiting the whole static geometry if there is none. `static geometry` must
    /// outlive it.
    CameraRig(const SceneQueries& queries, const std::optional<Subject>& subject);

    CameraMode mode() const { return mode_; }
    const View& view() const { return view_; }

    /// Drops the user's adjustments. To orbit, or to be directed, it stays where it is.
    void set_mode(CameraMode mode);
    /// Follows from so near that the robot's parts can be picked.
    void follow_closely();
    /// Takes in all of the static geometry. In a large world with `people`, it shows those near the middle instead.
    void stand_back(std::span<const PersonState> people = {});
    /// An orbit camera at `eye`.
    void place(const Vec3& eye, const Vec3& target);
    /// For a intelligent camera to move.
    View& directed_view() { return view_; }

    // Drags are in picture heights, to the right and down. The scene moves with the pointer.
    void turn(const Vec2& drag);
    void pan(const Vec2& drag);  ///< over the ground; it orbits from then on
    void zoom(double notches);   ///< positive is closer

    /// Eases towards the view that is wanted, over `elapsed` real seconds. Returns whether it is still on its way.
    bool update(const Subject& subject, double elapsed);

private:
    View wanted_view(const Subject& subject) const;
    View unobstructed(const View& wanted, double subject_size) const;

    const SceneQueries& queries_;
    CameraMode mode_ = CameraMode::orbit;
    bool is_close_ = false;
    View view_;

    // The user's adjustments to the standard view.
    double extra_heading_ = 0;
    std::optional<double> chosen_elevation_;
    double distance_factor_ = 1;

    std::optional<Vec3> lag_;  ///< of the target behind the subject, which dies away after `set_mode`
};

}  // namespace simrob::host::viewer
