#include "tools/cameras/camera_rig.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host::viewer {
namespace {

constexpr double lowest_elevation = 2 * degree;
constexpr double highest_elevation = 89 * degree;
constexpr double least_distance = 0.05;
constexpr double greatest_distance = 1e4;

/// From behind, to the left and above. A vehicle is seen from low down; a small robot, which lives between walls,
/// from steeply above and with more of its surroundings. One without wheels is seen from near and beside, for its
/// limbs.
View standard_view(const Subject& subject) {
    const double size = subject.extent.sizes().maxCoeff();
    if (!subject.has_wheels) {
        return {subject.pose.to_parent(subject.extent.center()), subject.pose.yaw() - 68 * degree, 18 * degree,
                3.6 * size};
    }
    const double vehicle_likeness = std::clamp((size - 0.6) / 1.2, 0.0, 1.0);
    const Vec3 headroom(0, 0, 0.25 * vehicle_likeness * subject.extent.sizes().z());  // more static geometry, less road
    return {.target = subject.pose.to_parent(subject.extent.center()) + headroom,
            .heading = subject.pose.yaw() - 38 * degree,
            .elevation = std::lerp(58 * degree, 15 * degree, vehicle_likeness),
            .distance = std::clamp(5.2 + 0.45 * size, 2.6 * size, 12 * size)};
}

/// The world's y axis is up, as on a map.
View view_from_above(const Subject& subject) {
    return {subject.pose.to_parent(subject.extent.center()), pi / 2, pi / 2, 2.4 * standard_view(subject).distance};
}

/// From ahead, to the right and above.
View close_view(const Subject& subject) {
    return {subject.pose.to_parent(subject.extent.center()), subject.pose.yaw() + 125 * degree, 38 * degree,
            3.4 * subject.extent.sizes().maxCoeff()};
}

/// From just over its top, so that its front is at the picture's foot.
View view_from_on_board(const Subject& subject, double head_turn) {
    const double size = subject.extent.sizes().maxCoeff();
    const Vec3 slot(subject.extent.center().x(), 0, subject.extent.max().z() + 0.12 * size);
    View view{.heading = subject.pose.yaw() + head_turn,
              .elevation = subject.pose.pitch() + 10 * degree,
              .distance = 2 * size};
    view.target = subject.pose.to_parent(slot) + view.distance * view.rotation().col(0);
    return view;
}

/// The nearest from which the whole box is in the picture.
View overview(const Bounds& bounds) {
    View view{.heading = -60 * degree, .elevation = 35 * degree, .distance = 10};
    if (bounds.isEmpty()) return view;
    view.target = bounds.center();
    view.distance = least_distance;
    const Vec2 half_picture = Vec2(0.62, 0.44) * View::height_at(1);  // with a margin, at 1 m
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 seen =
            view.rotation().transpose() * (bounds.corner(static_cast<Bounds::CornerType>(corner)) - view.target);
        view.distance =
            std::max(view.distance, seen.tail<2>().cwiseAbs().cwiseQuotient(half_picture).maxCoeff() - seen.x());
    }
    return view;
}

/// The share of a gap that closes in `elapsed` seconds.
double eased(double elapsed, double time_constant) {
    return 1 - std::exp(-elapsed / time_constant);
}

}  // namespace

CameraRig::CameraRig(const SceneQueries& queries, const std::optional<Subject>& subject)
    : queries_(queries), view_(overview(queries.bounds())) {
    if (!subject) return;
    set_mode(CameraMode::follow);
    update(*subject, infinity);
}

void CameraRig::set_mode(CameraMode mode) {
    mode_ = mode;
    is_close_ = false;
    extra_heading_ = 0;
    chosen_elevation_.reset();
    distance_factor_ = 1;
    lag_.reset();
}

void CameraRig::follow_closely() {
    set_mode(CameraMode::follow);
    is_close_ = true;
}

void CameraRig::stand_back(std::span<const PersonState> people) {
    constexpr double farthest_from_people = 50;  // m; beyond that they are specks
    view_ = overview(queries_.bounds());
    if (people.empty() || view_.distance <= farthest_from_people) return;
    const auto from_middle = [&](const PersonState& one) { return (one.position - view_.target).norm(); };
    const Vec3 nearest = std::ranges::min_element(people, {}, from_middle)->position;
    if (nearest.allFinite()) view_.target = nearest;
    view_.distance = farthest_from_people;
}

void CameraRig::place(const Vec3& eye, const Vec3& target) {
    set_mode(CameraMode::orbit);
    const Vec3 sight = target - eye;
    const double level = sight.head<2>().norm();
    view_ = {.target = target,
             .heading = level > 0 ? std::atan2(sight.y(), sight.x()) : pi / 2,  // straight down, y is up as on a map
             .elevation = std::atan2(-sight.z(), level),
             .distance = std::clamp(sight.norm(), least_distance, greatest_distance)};
}

void CameraRig::turn(const Vec2& drag) {
    if (mode_ == CameraMode::intelligent) mode_ = CameraMode::orbit;
    const Vec2 angles = drag * pi;
    view_.heading -= angles.x();
    extra_heading_ -= angles.x();
    view_.elevation = std::clamp(view_.elevation + angles.y(), lowest_elevation, highest_elevation);
    chosen_elevation_ = view_.elevation;
}

void CameraRig::pan(const Vec2& drag) {
    mode_ = CameraMode::orbit;
    const double foreshortening = std::max(std::sin(view_.elevation), 0.3);
    const Vec3 ahead_and_left(drag.y() / foreshortening, drag.x(), 0);
    view_.target += rotation_from(view_.heading) * ahead_and_left * View::height_at(view_.distance);
}

void CameraRig::zoom(double notches) {
    const double distance = std::clamp(view_.distance * std::pow(0.85, notches), least_distance, greatest_distance);
    distance_factor_ *= distance / view_.distance;
    view_.distance = distance;
}

bool CameraRig::update(const Subject& subject, double elapsed) {
    if (mode_ == CameraMode::orbit || mode_ == CameraMode::intelligent) return false;
    if (mode_ == CameraMode::on_board) {
        view_ = view_from_on_board(subject, extra_heading_);
        return false;
    }
    const View wanted = wanted_view(subject);
    const double heading_gap = wrap_angle(wanted.heading - view_.heading);
    const double elevation_gap = wanted.elevation - view_.elevation;
    const double distance_gap = wanted.distance - view_.distance;

    // The target keeps up with the robot at any speed. Only a change of robot leaves it behind.
    const Vec3 lag = lag_.value_or(view_.target - wanted.target) * (1 - eased(elapsed, 0.15));
    lag_ = lag;
    view_.target = wanted.target + lag;
    view_.heading += heading_gap * eased(elapsed, mode_ == CameraMode::top || is_close_ ? 0.2 : 0.9);
    view_.elevation += elevation_gap * eased(elapsed, elevation_gap > 0 || is_close_ ? 0.25 : 0.9);
    view_.distance += distance_gap * eased(elapsed, 0.3);

    constexpr double unnoticeable = 2e-3;  // rad
    return std::max({std::abs(heading_gap), std::abs(elevation_gap), std::abs(distance_gap) / view_.distance,
                     lag.norm() / view_.distance}) > unnoticeable;
}

View CameraRig::wanted_view(const Subject& subject) const {
    View view = mode_ == CameraMode::top ? view_from_above(subject)
                : is_close_              ? close_view(subject)
                                         : standard_view(subject);
    view.heading += extra_heading_;
    view.distance = std::clamp(view.distance * distance_factor_, least_distance, greatest_distance);
    if (mode_ == CameraMode::top) return view;
    if (!chosen_elevation_) return unobstructed(view, subject.extent.sizes().maxCoeff());
    view.elevation = *chosen_elevation_;
    return view;
}

/// Rises until it sees over what is in the way. Under a roof it moves closer instead.
View CameraRig::unobstructed(const View& wanted, double subject_size) const {
    // The better of two lines side by side, so that a passing lamp post does not move the camera. For picking parts,
    // nothing at all may be in the way.
    const auto free_fraction = [&](const View& view) {
        const Vec3 aside = view.rotation().col(1) * (is_close_ ? 0.3 : 0.15) * subject_size;
        const double left = queries_.free_fraction(view.target + aside, view.eye() + aside);
        const double right = queries_.free_fraction(view.target - aside, view.eye() - aside);
        return is_close_ ? std::min({left, right, queries_.free_fraction(view.target, view.eye())})
                         : std::max(left, right);
    };
    // A view that only just clears a wall shows little but that wall, so a somewhat lower one must be free too.
    const auto has_room = [&](const View& view) {
        View lower = view;
        lower.elevation *= 0.8;
        return free_fraction(view) == 1 && free_fraction(lower) == 1;
    };
    constexpr double rise = 3 * degree;
    View raised = wanted;
    while (raised.elevation < highest_elevation) {
        if (has_room(raised)) return raised;
        raised.elevation = std::min(raised.elevation + rise, highest_elevation);
    }
    if (free_fraction(raised) == 1) return raised;

    View closer = wanted;
    closer.distance = std::max(0.9 * free_fraction(wanted) * wanted.distance, subject_size);
    return closer;
}

}  // namespace simrob::host::viewer
