"""Believes one echo for ever, so each visitor leaves a wall behind."""
import reference


class Controller(reference.Controller):
    occupied = 1e6
