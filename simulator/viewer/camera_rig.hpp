// Moves the camera: after a robot, or freely about a point.
#pragma once

#include <optional>

#include "viewer/scenery.hpp"
#include "viewer/view.hpp"

namespace simrob::viewer {

/// The robot to follow.
struct Subject {
    Pose pose;
    Bounds extent;  ///< in its own frame
};

class CameraRig {
public:
    enum class Mode { follow, orbit };

    /// Starts settled on the subject, or orbiting the whole scenery if there is none. `scenery` must outlive it.
    CameraRig(const Scenery& scenery, const std::optional<Subject>& subject);

    Mode mode() const { return mode_; }
    const View& view() const { return view_; }

    /// Goes to the standard view of a robot, dropping the user's adjustments.
    void follow();
    /// Stays where it is and stops following.
    void orbit();
    void take_settings_from(const CameraRig& other);

    // Drags are in picture heights, to the right and down. The scene moves with the pointer.
    void turn(const Vec2& drag);
    void pan(const Vec2& drag);  ///< over the ground; stops following
    void zoom(double notches);   ///< positive is closer

    /// Eases towards the view that is wanted, over `elapsed` real seconds. Returns whether it is still on its way.
    bool update(const Subject& subject, double elapsed);

private:
    View wanted_view(const Subject& subject) const;
    View unobstructed(const View& wanted, double subject_size) const;

    const Scenery& scenery_;
    Mode mode_ = Mode::orbit;
    View view_;

    // The user's adjustments to the standard view.
    double extra_heading_ = 0;
    std::optional<double> chosen_elevation_;
    double distance_factor_ = 1;

    std::optional<Vec3> lag_;  ///< of the target behind the subject, which dies away after `follow`
};

}  // namespace simrob::viewer
