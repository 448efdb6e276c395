"""A solution of the assignment line_following."""
import simrob

SPEED = 0.09


class LineFollower:
    def step(self, robot):
        sensors = simrob.Get_Sensors(robot)
        bend = 35 * (sensors["floor_right"][0] - sensors["floor_left"][0])
        simrob.Send_Command(robot, simrob.turn(SPEED, SPEED * bend))
