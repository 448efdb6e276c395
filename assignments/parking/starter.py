"""Drives along the parked cars, and stops beside the first gap. Your job: measure the gaps, and park."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> simrob.Status:
        sensors = simrob.Get_Sensors(robot)
        low, high = sensors["right_front"].range(), sensors["right_high"].range()
        is_beside_car = high < low + 0.5  # the high sonar's beam goes over the kerb, so it detects only cars
        simrob.Send_Report(robot, "searching", {"low": low, "high": high, "driven": sensors.odometry().x}, units="m")
        simrob.Send_Command(robot, simrob.steer(1, 0))  # speed (m/s) and steering angle (rad); positive is left
        if not is_beside_car:  # TODO: drive past short gaps, and reverse into the first gap that is long enough
            return simrob.Status.DONE
        return simrob.Status.RUNNING
