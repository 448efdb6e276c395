"""Measuring and triangulating polygons, which may be concave and slightly warped."""

from collections.abc import Iterator, Sequence

from .vector import ORIGIN, Vec

Triangle = tuple[int, int, int]

NEGLIGIBLE_AREA = 1e-10  # square metres


def edges(points: Sequence[Vec]) -> Iterator[tuple[Vec, Vec]]:
    return zip(points, [*points[1:], points[0]])


def area_vector(points: Sequence[Vec]) -> Vec:
    """Points out of the polygon's front; its length is the area."""
    return sum((start.cross(end) for start, end in edges(points)), ORIGIN) * 0.5


def triangulate(points: Sequence[Vec]) -> list[Triangle]:
    """Clips ears, shortest cut first to avoid slivers. Every corner is used, even one in the middle of an edge."""
    normal = area_vector(points).unit()
    remaining = list(range(len(points)))

    def leftward(start: int, end: int, point: int) -> float:
        return (points[end] - points[start]).cross(points[point] - points[start]).dot(normal)

    def is_ear(a: int, b: int, c: int) -> bool:
        return leftward(a, b, c) > NEGLIGIBLE_AREA and not any(
            min(leftward(a, b, other), leftward(b, c, other), leftward(c, a, other)) > -NEGLIGIBLE_AREA
            for other in remaining if other not in (a, b, c))

    def cut_length(corner: Triangle) -> float:
        # Rounded, so that ties break the same way with every maths library.
        return round((points[corner[0]] - points[corner[2]]).length(), 6)

    triangles = []
    while len(remaining) > 3:
        corners = [(remaining[i - 2], remaining[i - 1], remaining[i]) for i in range(len(remaining))]
        ear = next((corner for corner in sorted(corners, key=cut_length) if is_ear(*corner)), None)
        if ear is None:
            raise ValueError(f"the polygon that starts at {points[0]} crosses itself")
        triangles.append(ear)
        remaining.remove(ear[1])
    return [*triangles, (remaining[0], remaining[1], remaining[2])]
