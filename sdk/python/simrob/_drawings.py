"""What a controller can have drawn. A `frame` is "robot", for its own as it is now; "odometry"; or "world"."""
from __future__ import annotations

import math
from array import array
from dataclasses import dataclass
from typing import Any, Iterable, Sequence

from . import _wire
from ._description import unknown_name


@dataclass(frozen=True)
class Drawing:
    """Points, each (x, y) or (x, y, z)."""
    name: str
    points: Iterable[Sequence[float]]
    joined: bool = False  # a path rather than loose points
    frame: str = "robot"
    _content: int = _wire.PLACES


def particles(poses: Any, frame: str = "world", name: str = "particles") -> Drawing:
    """Each pose is (x, y, yaw). It may be an array with three columns."""
    rows = poses.tolist() if hasattr(poses, "tolist") else list(poses)
    if not all(hasattr(row, "__len__") and len(row) == 3 for row in rows):
        raise ValueError("each particle is (x, y, yaw); give an array with a row for each, and three columns")
    return Drawing(name, rows, frame=frame, _content=_wire.PARTICLES)


def ellipse(x: float, y: float, covariance: Any, frame: str = "world", name: str = "ellipse") -> Drawing:
    """Where something is with a chance of 95%. Of a larger covariance matrix, the first two rows and columns count."""
    try:
        spread = (float(covariance[0][0]), float(covariance[0][1]), float(covariance[1][1]))
    except (IndexError, TypeError):
        raise ValueError(f"covariance is {covariance!r:.60}; give a matrix, as in [[xx, xy], [xy, yy]]") from None
    is_finite = math.isfinite(x + y + sum(spread))
    return Drawing(name, [(x, y, 0), spread] if is_finite else [], frame=frame, _content=_wire.ELLIPSES)


def encode_frame(frame: str) -> bytes:
    if frame not in _wire.FRAMES:
        raise unknown_name("frame", frame, _wire.FRAMES)
    return _wire.whole(_wire.FRAMES.index(frame))


def encode_drawing(drawing: Drawing) -> bytes:
    if not isinstance(drawing, Drawing):
        raise TypeError(f"a drawing is {drawing!r:.60}; make it with simrob.Drawing, simrob.particles or "
                        "simrob.ellipse. A map goes in `grid`")
    numbers = array("d")
    for point in drawing.points:
        x, y, z = (*point, 0)[:3]
        if math.isfinite(x + y + z):
            numbers.extend((x, y, z))
    return (_wire.text(drawing.name) + _wire.whole(bool(drawing.joined)) + _wire.whole(drawing._content)
            + encode_frame(drawing.frame) + _wire.whole(len(numbers) // 3) + numbers.tobytes())
