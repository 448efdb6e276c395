"""The command line."""

import argparse
import sys
from pathlib import Path

from . import catalogue

CHECKOUT = Path(__file__).resolve().parents[2]
EXIT_SYSTEM_FAILURE = 4


def write_atomically(path: Path, content: bytes) -> None:
    """A simulator that is watching `path` sees the old file or the new one, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m worlds.generator",
                                     description="Write the bundled 3DS files and their textures.")
    parser.add_argument("--out", type=Path, default=CHECKOUT, metavar="ROOT",
                        help="write under ROOT/worlds/meshes and ROOT/robots/meshes (default: this checkout)")
    root: Path = parser.parse_args().out
    try:
        for path, content in catalogue.files():
            write_atomically(root / path, content)
            print(root / path)
    except OSError as error:
        print(f"cannot write under {root}: {error}", file=sys.stderr)
        return EXIT_SYSTEM_FAILURE
    return 0


if __name__ == "__main__":
    sys.exit(main())
