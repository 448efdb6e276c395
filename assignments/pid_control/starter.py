"""Turns towards the goal, but does not drive. Your job: complete the TODO lines in `step`."""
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
        # The angle from the robot's heading to the goal, in radians. It is positive if the goal is on the left.
        error = math.remainder(math.atan2(goal_y - y, goal_x - x) - sensors["heading"][0], math.tau)  # from -pi to pi

        speed = 0.0              # TODO: drive to the goal, and slow down before you reach it. The unit is m/s
        turn_rate = 0.5 * error  # TODO: tune this gain, and try I and D terms. One step is robot.period seconds
        # TODO: at the goal, turn to the heading robot.number("goal_yaw"), and then stand still
        simrob.Send_Command(robot, simrob.turn(speed, turn_rate))
        simrob.Send_Report(robot, "turning", {"distance": distance, "heading_error": error},
                           units={"distance": "m", "heading_error": "rad"})
