"""Follows a path, but plans only a straight line through the obstacles. Your job: complete `plan`."""
import math

import simrob

PARAMS = [simrob.Param("map", "map", "", "The store"), simrob.Param("goal", "point", "", "Where to go")]
Point = tuple[float, float]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.path: list[Point] = []

    def plan(self, map: simrob.Grid, start: Point, goal: Point) -> list[Point]:
        """Returns the points (x, y) that the robot must drive through, in order and in metres.

        map.cells[row, column] is 0 where the floor is free.
        map.cell_at(x, y) gives the row and the column of a point.
        map.centre_of(row, column) gives the x and y of a cell.
        """
        return [goal]  # TODO: use A* or RRT. Keep the path 0.35 m away from the walls

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        x, y, _ = sensors["position"]
        self.path = self.path or self.plan(robot.map(), (x, y), robot.point("goal")[:2])
        while len(self.path) > 1 and math.dist(self.path[0], (x, y)) < 0.2:
            self.path.pop(0)
        error = math.remainder(math.atan2(self.path[0][1] - y, self.path[0][0] - x) - sensors["heading"][0], math.tau)
        simrob.Send_Command(robot, simrob.turn(0.5 * max(1 - abs(error), 0), max(-3, min(2.5 * error, 3))))
        simrob.Send_Report(robot, "driving", drawings=[simrob.Drawing("plan", self.path, joined=True, frame="world")])
