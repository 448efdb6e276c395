"""Says where in a student's file an error happened.

Python marks the faulty part of a line with carets on the next line. Those line up only in a monospaced font, without
wrapping, tabs or wide letters, and Python 3.11 shifts them if the line ends in spaces. So we quote that part instead.
"""
from __future__ import annotations

import contextlib
import linecache
import os
import traceback
from importlib.util import decode_source

SDK_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
MOST_FRAMES = 12


def remember_source(path: str, source: bytes) -> None:
    """Tracebacks then quote the text that runs, even if the file is edited meanwhile."""
    with contextlib.suppress(SyntaxError, UnicodeError, LookupError):  # compiling it reports a wrong encoding
        lines = [line + "\n" for line in decode_source(source).split("\n")]
        linecache.cache[path] = (len(source), None, lines, path)


def describe_frames(frames: traceback.StackSummary) -> str:
    """As Python prints them, without the SDK's own."""
    own = [frame for frame in frames if not frame.filename.startswith("<frozen ")
           and not os.path.realpath(frame.filename).startswith(SDK_FOLDER + os.sep)]
    if not own:
        return ""
    without_columns = [traceback.FrameSummary(frame.filename, frame.lineno, frame.name) for frame in own[-MOST_FRAMES:]]
    lines = "".join(traceback.format_list(without_columns)).rstrip()
    part = _failing_part(own[-1])
    return f"\nTraceback (most recent call last):\n{lines}" + (f"\n  The error is in: {part}" if part else "")


def describe_syntax_error(error: SyntaxError) -> str:
    if error.filename is None or error.lineno is None:
        return ""
    place = f'\n  File "{error.filename}", line {error.lineno}'
    line = (error.text or linecache.getline(error.filename, error.lineno)).rstrip()
    if not line:
        return place
    place += f"\n    {line.strip()}"
    column = (error.offset or 1) - 1
    before, rest = line[:column], line[column:].strip()
    # The offset counts bytes for some errors, and letters for others. They agree only in ASCII.
    if isinstance(error, IndentationError) or column < 0 or not before.strip() or not before.isascii() or "\n" in line:
        return place
    return place + (f"\n  The error starts at: {rest}" if rest else "\n  The error is at the end of that line")


def _failing_part(frame: traceback.FrameSummary) -> str:
    """Empty if it is the whole line, spans several lines, or is unknown, as it is before Python 3.11."""
    start, end = getattr(frame, "colno", None), getattr(frame, "end_colno", None)
    if start is None or end is None or getattr(frame, "end_lineno", None) != frame.lineno:
        return ""
    line = linecache.getline(frame.filename, frame.lineno or 0).encode(errors="replace")  # columns count UTF-8 bytes
    after = line[end:].strip()
    is_whole_line = not line[:start].strip() and (not after or after.startswith(b"#"))
    return "" if is_whole_line else line[start:end].decode(errors="replace")
