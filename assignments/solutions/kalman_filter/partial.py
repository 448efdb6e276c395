"""The right equations, badly tuned: it trusts the wheels far too little, and jumps with each sighting."""
import reference


class Controller(reference.Controller):
    wheel_noise = 4
