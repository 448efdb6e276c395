// The parts of a scenario that are drawn on the floor with the mouse, as they are written in its tree.
#pragma once

#include <string>
#include <vector>

#include "core/model/math.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

/// Points that are joined in order.
struct Polyline {
    /// A person's first point is their start, and the others are their route. The task's points are its goal or route.
    enum class Kind { wall, line, place, person, task };

    Kind kind = Kind::wall;
    std::string name;  ///< for the task, its kind
    std::vector<Vec3> points;
    bool is_closed = false;
    double width = 0;   ///< m: a wall's thickness, a line's width, or how near the robot must come to a goal
    double height = 0;  ///< m, of a wall
    double speed = 0;   ///< m/s, of a person; 0 if the scenario gives none

    bool operator==(const Polyline&) const = default;

    std::size_t fewest_points() const;
    /// The goal of `reach` or `deliver`.
    bool is_single_point() const { return kind == Kind::task && name != "route"; }
    bool can_close() const { return kind != Kind::task; }
};

inline constexpr double default_line_width = 0.02;  // m
inline constexpr double default_tolerance = 0.5;    // m, of a goal
inline constexpr double default_duration = 120;     // s

struct Plan {
    /// People whose routes hold more than points, and places that a mesh marks, are left out.
    std::vector<Polyline> polylines;
    std::string task;  ///< the kind of the first robot's task; empty without one
    Value task_keys;
    double duration = 0;

    const Polyline* find(Polyline::Kind kind, const std::string& name) const;
};

/// `tree` is one that a seed drew, and that reads without errors.
Plan read_plan(const Value& tree);

/// "wall", "floor line" and so on.
const char* noun_of(Polyline::Kind kind);
/// The name of a list's item, or the one that it has by its index.
std::string polyline_name(Polyline::Kind kind, const Value& item, std::size_t index);
/// The key that holds the points of a kind of task, or null if it has none.
const char* points_key_of_task(const std::string& kind);
/// Whether the first robot has its `task` in its own entry, and not at the top of the tree.
bool robot_holds_task(const Value& tree);

}  // namespace simrob::host
