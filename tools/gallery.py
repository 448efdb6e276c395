"""Draws a picture of each bundled scenario and assignment, and writes docs/gallery.md. Run it by `./dev gallery`.

An assignment's hand-out gets the same picture, at a larger size.
"""
import argparse
import io
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from gallery_shots import ASSIGNMENTS, SCENARIOS, Point, Shot
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[1]
PICTURES = Path("worlds/pictures")
# Larger than the picture, so that edges and small things are smooth. An assignment's paths and particles are thin
# lines, which would fade if they were reduced as much.
SCENARIO_DRAWN_SIZE = "1280x720"
ASSIGNMENT_DRAWN_SIZE = "704x396"
PICTURE_SIZE = (480, 270)
MOST_BYTES = 30_000
HAND_OUT_MOST_BYTES = 45_000
TASK_NOT_MET = 1  # the exit status of most runs that are cut short

INTRODUCTION = """# Gallery

This page shows every bundled scenario and assignment, with the command that starts it.
`./dev gallery` draws the pictures and writes this page, so do not edit it by hand.
"""
ABOUT_ASSIGNMENTS = """Each picture shows the reference solution at work. The command copies the assignment into a
new folder, `lab`. [The course](course.md) says what to do next.
"""


class GalleryError(Exception):
    pass


def run(command: list[str], environment: dict[str, str] | None = None) -> str:
    finished = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    if finished.returncode not in (0, TASK_NOT_MET):
        raise GalleryError(f"`{' '.join(command)}` failed:\n{finished.stderr}")
    return finished.stdout


def from_robot(point: Point, pose: dict[str, float]) -> Point:
    """Takes a point from the robot's frame, without its pitch and roll, into the world's."""
    cos, sin = math.cos(pose["yaw"]), math.sin(pose["yaw"])
    x, y, z = point
    return pose["x"] + cos * x - sin * y, pose["y"] + sin * x + cos * y, pose["z"] + z


def draw(simrob: str, scenario: list[str], shot: Shot, size: str, modules: Path | None = None) -> Image.Image:
    """`modules` is a folder from which the controller imports."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "SIMROB_PYTHON": sys.executable}
    if modules:
        environment["PYTHONPATH"] = str(modules)
    command = [simrob, "run", *scenario, "--headless", "--seed", str(shot.seed), "--duration", str(shot.seconds)]
    points = [shot.eye, shot.target]
    if shot.follows_robot:
        pose = json.loads(run([*command, "--json"], environment))["robots"][0]["pose"]
        points = [from_robot(point, pose) for point in points]
    view = ":".join(",".join(f"{number:.3f}" for number in point) for point in points)
    with tempfile.TemporaryDirectory() as folder:
        screenshot = Path(folder, "screenshot.png")
        run([*command, f"--view={view}", "--no-panels", "--size", size, "--screenshot", str(screenshot)], environment)
        with Image.open(screenshot) as image:
            return image.convert("RGB")


def as_jpeg(image: Image.Image, most_bytes: int) -> bytes:
    """At the best quality that fits in `most_bytes`."""
    for quality in range(88, 0, -4):
        stream = io.BytesIO()
        image.save(stream, "JPEG", quality=quality, optimize=True)
        if stream.tell() <= most_bytes:
            break
    return stream.getvalue()


def as_thumbnail(image: Image.Image) -> bytes:
    return as_jpeg(image.resize(PICTURE_SIZE, Image.Resampling.LANCZOS), MOST_BYTES)


def write(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one."""
    whole_path = CHECKOUT / path
    whole_path.parent.mkdir(parents=True, exist_ok=True)
    draft = whole_path.with_name(f".{path.name}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(whole_path)
    finally:
        draft.unlink(missing_ok=True)
    print(path, flush=True)


def table(items: list[dict[str, str]], folder: Path, command: str) -> str:
    rows = (f"| ![{item['name']}](../{folder.as_posix()}/{item['name']}.jpg) | **{item['name']}**<br>{item['summary']}"
            f"<br>`{command} {item['name']}` |\n" for item in items)
    return "| Picture | What it is, and how to start it |\n|---|---|\n" + "".join(rows)


def make_gallery(simrob: str, only: list[str]) -> None:
    bundled = json.loads(run([simrob, "list", "--json"]))
    scenarios = [item["name"] for item in bundled["scenarios"]]
    assignments = [item["name"] for item in bundled["assignments"]]
    if missing := [*(set(scenarios) - set(SCENARIOS)), *(set(assignments) - set(ASSIGNMENTS))]:
        raise GalleryError(f"no shot is chosen for {', '.join(missing)}; add one to tools/gallery_shots.py")
    if unknown := set(only) - {*scenarios, *assignments}:
        raise GalleryError(f"nothing bundled is named {', '.join(unknown)}; `simrob list` shows the names")

    for name in scenarios:
        if not only or name in only:
            write(PICTURES / f"{name}.jpg", as_thumbnail(draw(simrob, [name], SCENARIOS[name], SCENARIO_DRAWN_SIZE)))
    for name in assignments:
        if not only or name in only:
            file, shot = ASSIGNMENTS[name]
            solved = [f"assignments/{name}/{file}", "--controller", f"assignments/solutions/{name}/reference.py"]
            image = draw(simrob, solved, shot, ASSIGNMENT_DRAWN_SIZE, CHECKOUT / "assignments" / name)
            write(PICTURES / "assignments" / f"{name}.jpg", as_thumbnail(image))
            write(Path("assignments", name, "picture.jpg"), as_jpeg(image, HAND_OUT_MOST_BYTES))
    page = "\n".join([INTRODUCTION, "## Scenarios\n", table(bundled["scenarios"], PICTURES, "simrob run"),
                      "## Assignments\n", ABOUT_ASSIGNMENTS,
                      table(bundled["assignments"], PICTURES / "assignments", "simrob new lab --from")])
    write(Path("docs/gallery.md"), page.encode())


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev gallery", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="draw only these pictures (default: all)")
    options = parser.parse_args()
    try:
        make_gallery(str(CHECKOUT / "build/bin/simrob"), options.names)
    except (GalleryError, OSError) as error:
        print(f"gallery: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
