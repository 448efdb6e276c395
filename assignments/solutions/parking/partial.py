"""Parks, but aims 13 cm too far from the kerb."""
import reference


class Controller(reference.Controller):
    kerb_distance = 0.38
