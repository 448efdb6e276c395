// The parts that generated worlds are drawn from.
#pragma once

#include "generated/layout.hpp"

namespace simrob::host::test {

struct RobotKind {
    const char* model;
    double length;  ///< roughly, m
};

/// From the puck to the Mini-Baja.
RobotKind any_robot(Dice& dice);

Item::Kind any_box_kind(Dice& dice);

/// Of any kind but a sheet, at the origin, with sides between two lengths.
Item any_item(Dice& dice, double least, double most);

/// Tilted in some cases, and otherwise upright.
void turn_any_way(Dice& dice, Placement& place);

/// That of anything from foam to steel, and at least 5 g.
double any_mass(Dice& dice, const Item& item);

/// A floor at z = 0 that reaches so far each way: the ground, a box, or a mesh of few or many triangles.
void add_floor(Dice& dice, Layout& layout, double reach);

/// Four walls whose inner faces are so far from the origin, of any thickness down to none.
void add_walls(Dice& dice, Layout& layout, double reach, double height);

/// Adds the item unless it would overlap another. Returns whether it did.
bool add_if_clear(Layout& layout, const Item& item);

/// A robot with a sensor of each kind that measures range, among things of its own size, in most cases in a room.
/// Some things may be loose or on a path, and there may be another robot.
Layout any_sensing_layout(Dice& dice);

}  // namespace simrob::host::test
