"""Drives along the cars, and stops beside the first opening. Make it measure the gap, and park."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> simrob.Status:
        sensors = simrob.Get_Sensors(robot)
        low, high = sensors["right_front"].range(), sensors["right_high"].range()
        is_beside_car = high < low + 0.5  # the high sonar passes over the kerb, so it hears only cars
        simrob.Send_Report(robot, "searching", {"low": low, "high": high, "driven": sensors.odometry().x})
        simrob.Send_Command(robot, simrob.steer(1, 0))  # m/s, and the steering angle; positive is left
        if not is_beside_car:  # TODO: pass gaps that are too short, and reverse into one that fits
            return simrob.Status.DONE
        return simrob.Status.RUNNING
