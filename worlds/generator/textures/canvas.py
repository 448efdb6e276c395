"""Anti-aliased drawing in metres, with y up, so that a picture is described in the sizes of the thing it shows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..modelling.material import Colour, blend, channels
from ..modelling.vector import Span
from .lettering import Point, strokes

OVERSAMPLING = 3
GRADIENT_STEPS = 24


class Canvas:
    def __init__(self, size: tuple[float, float], background: Colour, pixels: tuple[int, int] = (256, 256)) -> None:
        self.width, self.height = size
        self._image = Image.new("RGB", (pixels[0] * OVERSAMPLING, pixels[1] * OVERSAMPLING), channels(background))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon([self._pixel(point) for point in points], fill=channels(colour))

    def rectangle(self, x: Span, y: Span, colour: Colour) -> None:
        self.polygon([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])], colour)

    def band(self, y: Span, colour: Colour) -> None:
        """A rectangle across the whole width."""
        self.rectangle((0, self.width), y, colour)

    def gradient(self, x: Span, y: Span, bottom: Colour, top: Colour) -> None:
        for step in range(GRADIENT_STEPS):
            fraction = step / GRADIENT_STEPS
            self.rectangle(x, (y[0] + (y[1] - y[0]) * fraction, y[1]), blend(bottom, top, fraction))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = centre
        self._draw.ellipse((self._pixel((x - radius, y + radius)), self._pixel((x + radius, y - radius))),
                           fill=channels(colour))

    def line(self, points: Sequence[Point], thickness: float, colour: Colour) -> None:
        """With round ends and corners."""
        for (x, y), (end_x, end_y) in zip(points, points[1:]):
            scale = thickness / 2 / float(np.hypot(end_x - x, end_y - y))
            dx, dy = (y - end_y) * scale, (end_x - x) * scale
            self.polygon([(x + dx, y + dy), (x - dx, y - dy), (end_x - dx, end_y - dy), (end_x + dx, end_y + dy)],
                         colour)
        for point in points:
            self.disc(point, thickness / 2, colour)

    def text(self, text: str, centre: Point, height: float, colour: Colour, weight: float = 0.17) -> None:
        """`weight` is the strokes' thickness as a fraction of `height`."""
        for stroke in strokes(text, centre, height):
            self.line(stroke, height * weight, colour)

    def image(self, grain: float = 0, mottle: float = 0) -> Image.Image:
        """The finished picture. `grain` and `mottle` add fine and coarse tileable noise, in levels out of 255."""
        pixels = np.asarray(self._image.reduce(OVERSAMPLING), dtype=np.float64)
        if grain or mottle:
            shape = pixels.shape[0], pixels.shape[1]
            pixels += (grain * _noise(shape, blur=0.5) + mottle * _noise(shape, blur=9))[..., np.newaxis]
        return Image.fromarray(np.clip(np.rint(pixels), 0, 255).astype(np.uint8))

    def _pixel(self, point: Point) -> tuple[int, int]:
        return (round(point[0] / self.width * self._image.width),
                round((1 - point[1] / self.height) * self._image.height))


def _noise(shape: tuple[int, int], blur: float) -> NDArray[np.float64]:
    """Noise of unit deviation, blurred by `blur` pixels. A Fourier filter wraps round, so the result tiles."""
    white = np.random.RandomState(1).standard_normal(shape)  # numpy never changes this generator's stream
    frequency = np.hypot(np.fft.fftfreq(shape[0], d=1)[:, np.newaxis], np.fft.fftfreq(shape[1], d=1))
    blurred = np.fft.ifft2(np.fft.fft2(white) * np.exp(-2 * (np.pi * blur * frequency) ** 2)).real
    return np.asarray((blurred - blurred.mean()) / blurred.std(), dtype=np.float64)
