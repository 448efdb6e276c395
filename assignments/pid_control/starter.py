"""Turns towards the goal, and no more. Add the rest."""
import math

import simrob

PARAMS = [simrob.Param("goal", "point", "[3, 0]", "Where to stop"),
          simrob.Param("goal_yaw", "angle", "0", "The heading to end with")]


class Controller:
    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        x, y, _ = sensors["position"]
        goal_x, goal_y, _ = robot.point("goal")
        distance = math.hypot(goal_x - x, goal_y - y)
        error = math.remainder(math.atan2(goal_y - y, goal_x - x) - sensors["heading"][0], math.tau)  # from -pi to pi

        speed = 0.0              # TODO: drive, and slow down in time
        turn_rate = 0.5 * error  # TODO: tune this gain, and try an I term and a D term. A step lasts robot.period
        # TODO: at the goal, turn to robot.number("goal_yaw"), and stand still
        simrob.Send_Command(robot, simrob.turn(speed, turn_rate))
        simrob.Send_Report(robot, "turning", {"distance": distance, "heading_error": error})
