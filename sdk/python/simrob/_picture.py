"""A picture of a simulation."""
from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Picture:
    """A notebook shows it. numpy.asarray gives height x width x 3 bytes: red, green and blue, the top row first."""

    def __init__(self, width: int, height: int, pixels: bytes, encode_png: Callable[[], bytes]) -> None:
        self._shape = (height, width, 4)
        self._pixels = pixels
        self._encode_png = encode_png

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[np.uint8]:
        import numpy as np
        return np.array(np.frombuffer(self._pixels, np.uint8).reshape(self._shape)[:, :, :3], dtype)

    def _repr_png_(self) -> bytes:
        return self._encode_png()

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a PNG file."""
        if Path(path).suffix.lower() != ".png":
            raise ValueError(f"cannot save {os.fspath(path)!r}: end its name with .png")
        Path(path).write_bytes(self._encode_png())
