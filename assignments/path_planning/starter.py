"""Follows a path, but its plan is a straight line through everything. Fill in `plan`."""
import math

import simrob

PARAMS = [simrob.Param("map", "map", "", "The store"), simrob.Param("goal", "point", "", "Where to go")]
Point = tuple[float, float]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.path: list[Point] = []

    def plan(self, map: simrob.Grid, start: Point, goal: Point) -> list[Point]:
        """The points to drive through. map.cells[row, column] is 0 where it is free. map.cell_at(x, y) gives a row and
        a column, and map.centre_of(row, column) gives x and y."""
        return [goal]  # TODO: A* or RRT. Keep the robot's origin 0.35 m from the walls

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        x, y, _ = sensors["position"]
        self.path = self.path or self.plan(robot.map(), (x, y), robot.point("goal")[:2])
        while len(self.path) > 1 and math.dist(self.path[0], (x, y)) < 0.2:
            self.path.pop(0)
        error = math.remainder(math.atan2(self.path[0][1] - y, self.path[0][0] - x) - sensors["heading"][0], math.tau)
        simrob.Send_Command(robot, simrob.turn(0.5 * max(1 - abs(error), 0), max(-3, min(2.5 * error, 3))))
        simrob.Send_Report(robot, "driving", drawings=[simrob.Drawing("plan", self.path, joined=True, frame="world")])
