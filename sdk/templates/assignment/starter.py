"""Drives up to the traffic light, and stays there. Make it go on when it may."""
import simrob


def step(robot: simrob.Robot) -> None:
    signs = simrob.Get_Sensors(robot)["signs"]
    speed = 0.5
    for shown, _, distance, bearing in signs.records(4):
        simrob.Send_Report(robot, simrob.Sign(int(shown)).name, {"distance": distance, "bearing": bearing})
        if distance < 2:  # TODO: stop only if you must
            speed = 0
    simrob.Send_Command(robot, simrob.turn(speed, 0))
