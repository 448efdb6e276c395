"""Drives from cell to cell, and detects the walls. Your job: complete `choose`, which picks the next cell."""
import math

import simrob

PARAMS = [simrob.Param("goal", "point", "[2.4, 2.4]", "The middle of the cell to reach")]
CELL = 0.6  # the width of a cell, in metres
Cell = tuple[int, int]
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # from a cell to its neighbours: east, north, west and south


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.goal: Cell = (round(robot.point("goal")[0] / CELL), round(robot.point("goal")[1] / CELL))
        self.target: Cell = (0, 0)
        self.place = [0.0, 0.0]  # the estimated x and y of the robot, in metres

    def choose(self, cell: Cell, open_cells: list[Cell]) -> Cell:
        """Called when the robot is in the middle of `cell`. Returns the next cell, which must be one of `open_cells`.

        `open_cells` are the neighbours of `cell` that are not behind a wall.
        """
        return open_cells[0]  # TODO: remember what you have seen, and search for self.goal

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        yaw, scan = sensors["heading"][0], sensors["scan"]
        travel = sensors.odometry().speed * robot.period
        self.place = [self.place[0] + travel * math.cos(yaw), self.place[1] + travel * math.sin(yaw)]

        free = []  # the distances to the walls in metres: east, north, west and south
        for side in range(4):
            beam = round((side * math.pi / 2 - yaw - scan.sensor.first_beam) / scan.sensor.beam_step)
            free.append(scan.range(beam % len(scan)))
            if free[side] < CELL:  # walls are always halfway between two cells, so use this one to correct self.place
                wall = self.place[side % 2] + sum(STEPS[side]) * (free[side] + 0.01)
                error = math.remainder(wall - CELL / 2, CELL)
                self.place[side % 2] -= 0.2 * error if abs(error) < 0.06 else 0

        dx, dy = CELL * self.target[0] - self.place[0], CELL * self.target[1] - self.place[1]
        if math.hypot(dx, dy) < 0.06:
            x, y = self.target
            self.target = self.choose((x, y), [(x + i, y + j) for (i, j), gap in zip(STEPS, free) if gap > CELL])
            return
        error = math.remainder(math.atan2(dy, dx) - yaw, math.tau)
        simrob.Send_Command(robot, simrob.turn(0.35 if abs(error) < 0.2 else 0, max(-4, min(4 * error, 4))))
        simrob.Send_Report(robot, f"to {self.target}")
