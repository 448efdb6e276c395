"""A stroke alphabet, so that signs look the same whatever fonts are installed."""

from collections.abc import Iterator

Point = tuple[float, float]

# A glyph is strokes separated by spaces. A stroke is pairs of digits: x from 0 to 4, then y from 0 to 6.
_GLYPH_WIDTH, _GLYPH_HEIGHT, _ADVANCE = 4, 6, 6
_GLYPHS = {
    " ": "", "0": "100105163645413010", "1": "2026", "2": "05163645440040", "3": "05163645443323 334241301001",
    "4": "30360242", "5": "460604344341301001", "6": "36160501103041423303", "7": "064610",
    "8": "13040516364544331302011030414233", "9": "10304145361605041343",
    "A": "002640 1232", "B": "00063645443303 3342413000", "C": "4536160501103041", "D": "00063645413000",
    "E": "46060040 0333", "F": "460600 0333", "G": "45361605011030414323", "H": "0006 4046 0343",
    "I": "2026 1030 1636", "J": "4641301001", "K": "0006 4602 1340", "L": "060040", "M": "0006234640",
    "N": "00064046", "O": "100105163645413010", "P": "00063645443303", "Q": "100105163645413010 2240",
    "R": "00063645443303 2340", "S": "453616050413334241301001", "T": "2026 0646", "U": "060110304146",
    "V": "062046", "W": "0610233046", "X": "0046 0640", "Y": "062346 2320", "Z": "06460040",
}


def strokes(text: str, centre: Point, height: float) -> Iterator[list[Point]]:
    """The lines that spell `text`, in capitals and digits."""
    unit = height / _GLYPH_HEIGHT
    left = centre[0] - unit * (_ADVANCE * (len(text) - 1) + _GLYPH_WIDTH) / 2
    bottom = centre[1] - height / 2
    for position, character in enumerate(text):
        for stroke in _GLYPHS[character].split():
            yield [(left + unit * (position * _ADVANCE + int(x)), bottom + unit * int(y))
                   for x, y in zip(stroke[::2], stroke[1::2])]
