"""What a controller has reported so far in one step."""
from __future__ import annotations

from dataclasses import dataclass, field

from . import _wire


@dataclass
class StepReport:
    """Values and drawings are kept encoded and by name, so that a later report replaces only those that it names."""
    state: str = ""
    values: dict[str, bytes] = field(default_factory=dict)
    drawings: dict[str, list[bytes]] = field(default_factory=dict)
    grid: bytes | None = None


def encode_report(report: StepReport | None) -> bytes:
    if report is None:
        return _wire.optional(None)
    return _wire.optional(_wire.text(report.state) + _wire.items(report.values.values())
                          + _wire.items(drawing for named in report.drawings.values() for drawing in named)
                          + _wire.optional(report.grid))
