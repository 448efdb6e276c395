"""Furnishes the rooms. No two are alike, so that a robot can tell where it is. Ways through are 1 m or wider."""

import math

from ..modelling.mesh import Light, Mesh, Model, join
from ..modelling.vector import Vec
from . import shell
from .furniture import (MUSTARD, TEAL, cabinets, cartons, chair, counter, drum_table, fridge, meeting_table, plant,
                        shelves, sofa, workstation)

# The way a piece faces, as its yaw.
NORTH, WEST, SOUTH, EAST = 0.0, math.pi / 2, math.pi, -math.pi / 2

# Above the walls, so that each lights several rooms.
LIGHTS = tuple(Light(f"lamp_{number}", Vec(x, y, 6), 0x807C74)
               for number, (x, y) in enumerate(((4, 7), (11, 4), (16, 10)), start=1))


def office() -> Model:
    rooms = {name: join(piece.placed(Vec(x, y, 0), yaw) for piece, x, y, yaw in pieces).without_underside()
             for name, pieces in _furnishings().items()}
    return Model({"floor": shell.floors(), "walls": shell.walls(), "hangings": join(shell.hangings()), **rooms}, LIGHTS)


def _furnishings() -> dict[str, list[tuple[Mesh, float, float, float]]]:
    """For each room, its pieces with their x, y and yaw."""
    desk, pot = workstation(), plant()
    return {
        "corridor": [(pot, 19.3, 8.3, 0)],
        "study": [(desk, 1.0, 0.15, NORTH), (shelves(2), 4.39, 1.15, WEST), (sofa(2, MUSTARD), 0.13, 4.0, EAST),
                  (pot, 0.7, 5.3, 0)],
        "open_plan": [(desk, 7.9, 2.9, NORTH), (desk, 9.5, 2.9, NORTH),
                      (desk, 7.9, 2.9, SOUTH), (desk, 9.5, 2.9, SOUTH),
                      (desk, 4.53, 1.0, EAST), (cabinets(4), 12.99, 1.15, WEST), (shelves(3), 8.8, 5.87, SOUTH),
                      (pot, 12.45, 2.8, 0)],
        "store": [(shelves(3), 13.13, 1.65, EAST), (cartons(), 15.45, 0.5, 0), (cartons(), 15.5, 1.35, WEST)],
        "kitchen": [(counter(5), 17.53, 0.13, NORTH), (fridge(), 19.5, 0.13, NORTH),
                    (drum_table(0.5, 0.74), 19.1, 3.4, 0), (chair(MUSTARD), 19.1, 2.4, NORTH),
                    (chair(TEAL), 19.1, 4.4, SOUTH)],
        "meeting": [(meeting_table(), 3.0, 11.1, 0), (counter(3), 1.05, 8.13, NORTH), (pot, 0.7, 13.3, 0)],
        "library": [(shelves(3), 8.15, 10.99, SOUTH), (sofa(1, TEAL), 10.39, 8.7, WEST)],
        "lab": [(counter(5), 9.3, 13.87, SOUTH), (desk, 12.3, 13.85, SOUTH), (cabinets(2), 13.98, 13.87, SOUTH),
                (cartons(), 12.6, 10.9, 0.5)],
        "lounge": [(sofa(3, TEAL), 19.87, 10.1, WEST), (sofa(2, MUSTARD), 16.3, 13.87, SOUTH),
                   (drum_table(0.5, 0.42), 17.2, 11.0, 0), (pot, 18.35, 12.55, 0), (shelves(2), 14.63, 11.6, EAST)],
    }
