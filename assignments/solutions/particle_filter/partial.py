"""Tracks well from the known start, but never searches the map."""
import reference

PARAMS = reference.PARAMS


class Controller(reference.Controller):
    def scatter(self) -> None:
        """It keeps the starter's particles."""
