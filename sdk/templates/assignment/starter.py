"""Stops in front of the traffic light, and stays there. Your job: drive on when the light allows it."""
import simrob


def step(robot: simrob.Robot) -> None:
    signs = simrob.Get_Sensors(robot)["signs"]
    speed = 0.5
    for shown, _, distance, bearing in signs.records(4):
        simrob.Send_Report(robot, simrob.Sign(int(shown)).name, {"distance": distance, "bearing": bearing},
                           units={"distance": "m", "bearing": "rad"})
        if distance < 2:  # TODO: stop only when the light requires it
            speed = 0
    simrob.Send_Command(robot, simrob.turn(speed, 0))
