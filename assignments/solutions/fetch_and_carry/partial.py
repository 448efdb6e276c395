"""Does not look at the goal's height, so it lowers the can into the table."""
import reference

PARAMS = reference.PARAMS


class Controller(reference.Controller):
    def goal(self) -> tuple[float, float, float]:
        x, y, _ = super().goal()
        return x, y, reference.GRIP_HEIGHT
