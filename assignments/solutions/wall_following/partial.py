"""Follows the wall well, but slowly."""
import reference


class Controller(reference.Controller):
    speed = 0.18
