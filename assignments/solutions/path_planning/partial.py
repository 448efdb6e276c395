"""Moves only along the rows and columns, so its ways are longer."""
import reference

PARAMS = reference.PARAMS


class Controller(reference.Controller):
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]
