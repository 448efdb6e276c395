"""Has another C++ compiler parse every source of a build, with that build's flags. It generates no code."""
import argparse
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def parses(entry: dict[str, str], compiler: list[str]) -> bool:
    _, *flags = shlex.split(entry["command"])
    finished = subprocess.run([*compiler, *flags, "-fsyntax-only"], cwd=entry["directory"], stderr=subprocess.PIPE)
    sys.stderr.buffer.write(finished.stderr)
    sys.stderr.flush()
    return finished.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("database", type=Path, help="the build's compile_commands.json")
    parser.add_argument("compiler", nargs=argparse.REMAINDER, help="with any flags of its own")
    options = parser.parse_args()

    entries = [entry for entry in json.loads(options.database.read_text()) if not entry["file"].endswith(".c")]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda entry: parses(entry, options.compiler), entries))
    print(f"{Path(options.compiler[0]).name} accepts {sum(results)} of {len(results)} translation units")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
