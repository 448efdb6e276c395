"""What both sides of gym_race.py share."""
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import workloads

LOAD = workloads.rover()
BEARINGS = -math.pi + 2 * math.pi * np.arange(LOAD.beams) / LOAD.beams
AHEAD = slice(*np.searchsorted(BEARINGS, [-0.6, 0.6]))


class Lap(NamedTuple):
    steps_a_second: float
    pace: float  # the robots' mean speed, in m/s


def policy(scans: NDArray[np.float32]) -> NDArray[np.float64]:
    """Speeds and turn rates, from ranges as shares of the greatest. Even robots turn left, and odd ones right."""
    is_blocked = scans[:, AHEAD].min(axis=1) < 0.7 / LOAD.range
    return np.column_stack([0.5 * ~is_blocked, 1.5 * is_blocked * (-1) ** np.arange(len(scans))])
