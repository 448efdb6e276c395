#include <algorithm>
#include <simrob/navigation/reeds_shepp.hpp>

namespace simrob::navigation {
namespace {

Arcs without_empty(Arcs arcs) {
    std::erase_if(arcs, [](const Arc& arc) { return std::abs(arc.distance) + std::abs(arc.turn) < 1e-9; });
    return arcs;
}

/// With a radius of 1. A path starts on a circle beside the start, and ends on one beside the goal. The distance
/// between their centres fixes the arcs in the middle, and the first arc swings those into place.
class Patterns {
public:
    /// A side is 1 for the circle on the left, and -1 for that on the right.
    Patterns(const Pose& goal, double first_side, double last_side, std::vector<Arcs>& paths)
        : goal_yaw_(goal.yaw()),
          first_side_(first_side),
          last_side_(last_side),
          between_(goal.to_outer(Vec{0, last_side}) - Vec{0, first_side}),
          paths_(paths) {}

    /// The middle starts in this direction. A pattern that does not fit has a NaN in it.
    void add_all(double direction) {
        const auto line = [&](double length) { return Arc{direction * length, 0}; };
        const auto with = [&](double angle) { return Arc{direction * angle, direction * angle * first_side_}; };
        const auto against = [&](double angle) { return Arc{direction * angle, -direction * angle * first_side_}; };
        const double apart = between_.norm();
        const double tangent = std::sqrt(apart * apart - 4);  // the line that crosses between the circles
        if (first_side_ == last_side_) {
            add({line(apart)});
            add({against(2 * std::asin(apart / 4))});
            add({against(M_PI / 2), line(tangent - 2)});
            add({line(tangent - 2), against(M_PI / 2)});
            return;
        }
        add({line(tangent)});
        add({against(M_PI / 2), line(apart - 2)});
        add({line(apart - 2), with(M_PI / 2)});
        add({against(M_PI / 2), line(tangent - 4), with(M_PI / 2)});
        const double with_cusp = std::acos((2 + apart) / 4);
        add({against(with_cusp), with(-with_cusp)});
        const double without_cusp = std::acos((20 - apart * apart) / 16);
        add({against(without_cusp), with(without_cusp)});
    }

private:
    void add(std::initializer_list<Arc> middle) {
        Pose end;
        double turn = 0;
        for (const Arc& arc : middle) {
            if (std::isnan(arc.distance)) return;
            end = arc.end_from(end);
            turn += arc.turn;
        }
        const Vec unswung = end.to_outer(Vec{0, last_side_}) - Vec{0, first_side_};
        const double first = wrapped(between_.bearing() - unswung.bearing());
        const double last = wrapped(goal_yaw_ - first - turn);
        Arcs path;
        path.reserve(middle.size() + 2);
        path.push_back({first * first_side_, first});
        path.insert(path.end(), middle);
        path.push_back({last * last_side_, last});
        paths_.push_back(without_empty(std::move(path)));
    }

    double goal_yaw_;
    double first_side_;
    double last_side_;
    Vec between_;  ///< from the first centre to the last
    std::vector<Arcs>& paths_;
};

/// The one that leaves `from` along its heading, forwards or in reverse.
Arc arc_through(const Pose& from, Vec point, double direction) {
    const Vec chord = direction * from.to_inner(point);
    const double half_turn = chord.bearing();
    return {direction * chord.norm() * (half_turn == 0 ? 1 : half_turn / std::sin(half_turn)), 2 * half_turn};
}

}  // namespace

std::vector<Arcs> reeds_shepp_paths(const Pose& from, const Pose& to, double radius) {
    Pose goal = from.to_inner(to);
    goal.at = 1 / radius * goal.at;
    std::vector<Arcs> paths;
    for (const double first_side : {1, -1}) {
        for (const double last_side : {1, -1}) {
            Patterns patterns(goal, first_side, last_side, paths);
            patterns.add_all(1);
            patterns.add_all(-1);
        }
    }
    for (Arcs& path : paths) {
        for (Arc& arc : path) {
            arc.distance *= radius;
        }
    }
    std::stable_sort(paths.begin(), paths.end(),
                     [](const Arcs& a, const Arcs& b) { return length_of(a) < length_of(b); });
    return paths;
}

std::optional<Arcs> biarc(const Pose& from, const Pose& to, double radius) {
    const Vec chord = to.at - from.at;
    const double direction = chord.dot(from.ahead) < 0 ? -1 : 1;
    if (direction * chord.dot(to.ahead) <= 1e-9) return std::nullopt;
    // The tangents of both arcs have the same length, which solves a quadratic equation.
    const double along = direction * chord.dot(from.ahead + to.ahead);
    const double spread = 2 * (1 - from.ahead.dot(to.ahead));
    const double tangent = chord.dot(chord) / (along + std::sqrt(along * along + spread * chord.dot(chord)));
    const Vec joint = from.at + 0.5 * (chord + direction * tangent * (from.ahead - to.ahead));
    const Arc first = arc_through(from, joint, direction);
    const Arc second = arc_through(first.end_from(from), to.at, direction);
    if (std::max(std::abs(first.curvature()), std::abs(second.curvature())) * radius > 1 + 1e-9) return std::nullopt;
    return Arcs{first, second};
}

std::vector<Arcs> turn_drive_turn_paths(const Pose& from, const Pose& to) {
    const Pose goal = from.to_inner(to);
    std::vector<Arcs> paths;
    for (const double direction : {1, -1}) {
        const double first = goal.at.norm() < 1e-9 ? 0 : (direction * goal.at).bearing();
        const double last = wrapped(goal.yaw() - first);
        for (const double turn : {last, last - std::copysign(2 * M_PI, last)}) {
            paths.push_back(without_empty({{0, first}, {direction * goal.at.norm(), 0}, {0, turn}}));
        }
    }
    return paths;
}

}  // namespace simrob::navigation
