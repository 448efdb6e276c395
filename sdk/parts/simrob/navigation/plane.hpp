// Points and poses on the floor. Metres and radians.
#pragma once

#include <cmath>

namespace simrob::navigation {

struct Vec {
    double x = 0;
    double y = 0;

    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    friend Vec operator*(double factor, Vec vec) { return {factor * vec.x, factor * vec.y}; }

    double dot(Vec other) const { return x * other.x + y * other.y; }
    double norm() const { return std::sqrt(dot(*this)); }
    double bearing() const { return std::atan2(y, x); }
    Vec left() const { return {-y, x}; }  ///< turned by a right angle
    Vec unit() const { return 1 / std::fmax(norm(), 1e-12) * *this; }
};

inline Vec towards(double bearing) {
    return {std::cos(bearing), std::sin(bearing)};
}

/// The same direction, from -pi to pi.
inline double wrapped(double angle) {
    return std::abs(angle) <= M_PI ? angle : std::remainder(angle, 2 * M_PI);
}

/// Where a frame is in an outer one.
struct Pose {
    Pose() = default;
    Pose(Vec place, double yaw) : at(place), ahead(towards(yaw)) {}

    Vec at;
    Vec ahead{1, 0};  ///< its x axis

    double yaw() const { return ahead.bearing(); }
    Vec turn_out(Vec direction) const { return direction.x * ahead + direction.y * ahead.left(); }
    Vec turn_in(Vec direction) const { return {direction.dot(ahead), direction.dot(ahead.left())}; }
    Vec to_outer(Vec point) const { return at + turn_out(point); }
    Vec to_inner(Vec point) const { return turn_in(point - at); }

    Pose to_outer(Pose pose) const {
        pose.at = to_outer(pose.at);
        pose.ahead = turn_out(pose.ahead).unit();
        return pose;
    }
    Pose to_inner(Pose pose) const {
        pose.at = to_inner(pose.at);
        pose.ahead = turn_in(pose.ahead).unit();
        return pose;
    }

    /// After driving `distance` along an arc that turns by `turn`.
    Pose after(double distance, double turn) const {
        const double chord = turn == 0 ? distance : distance * std::sin(turn / 2) / (turn / 2);
        return to_outer(Pose(chord * towards(turn / 2), turn));
    }
};

}  // namespace simrob::navigation
