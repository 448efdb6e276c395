"""Takes whatever is dark for the line, so shadows and marks mislead it."""
import numpy as np
import reference
from numpy.typing import NDArray


class Controller(reference.Controller):
    def find_line(self, image: NDArray[np.uint8]) -> NDArray[np.bool_]:
        return np.asarray(image[:, :, 1] < 120)
