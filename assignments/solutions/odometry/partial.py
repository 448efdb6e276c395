"""Finds the track, but takes the wheels to be equal."""
import reference

PARAMS = reference.PARAMS


class Controller(reference.Controller):
    def reckon(self, left: float, right: float) -> None:
        per_left, per_right, track = self.fit
        self.fit = ((per_left + per_right) / 2, (per_left + per_right) / 2, track)
        super().reckon(left, right)
