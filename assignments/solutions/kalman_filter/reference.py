"""An extended Kalman filter."""
import math

import numpy as np
import starter

TRACK = 0.33  # m


class Controller(starter.Controller):
    wheel_noise = 0.08  # as a share of its travel in one step
    sighting_noise = np.diag([0.15, math.radians(3)])**2

    def predict(self, forward: float, turn: float) -> None:
        cos, sin = math.cos(self.pose[2] + turn / 2), math.sin(self.pose[2] + turn / 2)
        super().predict(forward, turn)
        by_pose = np.array([[1, 0, -forward * sin], [0, 1, forward * cos], [0, 0, 1]])
        by_wheels = np.array([[cos / 2, cos / 2], [sin / 2, sin / 2], [-1 / TRACK, 1 / TRACK]])
        wheels = np.diag(self.wheel_noise * (forward + np.array([-1, 1]) * turn * TRACK / 2))**2
        self.covariance = by_pose @ self.covariance @ by_pose.T + by_wheels @ wheels @ by_wheels.T

    def correct(self, landmark: tuple[float, float], distance: float, bearing: float) -> None:
        dx, dy = landmark - self.pose[:2]
        expected = math.hypot(dx, dy)
        by_pose = np.array([[-dx / expected, -dy / expected, 0], [dy / expected**2, -dx / expected**2, -1]])
        gain = self.covariance @ by_pose.T @ np.linalg.inv(by_pose @ self.covariance @ by_pose.T + self.sighting_noise)
        self.pose += gain @ (distance - expected, math.remainder(bearing - math.atan2(dy, dx) + self.pose[2], math.tau))
        self.covariance = (np.eye(3) - gain @ by_pose) @ self.covariance
