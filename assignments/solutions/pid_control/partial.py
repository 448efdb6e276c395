"""Low gains and no D term: it arrives, but late."""
import reference
import simrob

PARAMS = reference.PARAMS


class Controller(reference.Controller):
    def __init__(self, robot: simrob.Robot) -> None:
        super().__init__(robot)
        self.speed = reference.Pid(0.25, 0, 0, limit=0.3)
        self.turn = reference.Pid(0.8, 0, 0, limit=1)
