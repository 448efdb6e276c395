"""Follows the line well, but slowly."""
import reference


class Controller(reference.Controller):
    speed = 0.045
