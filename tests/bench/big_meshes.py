#!/usr/bin/env python3
"""Measures the time and memory of a short run on a terrain of many triangles, in several mesh formats.

    tests/bench/big_meshes.py [--triangles 250000 1000000] [--formats obj stl glb 3ds]

Beyond the limit of five million triangles, it measures the refusal.
"""
import argparse
import json
import math
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DEFAULT_PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/simrob"
CELL = 0.1  # m
CELLS_A_TILE = 150  # each way; a 3DS object holds at most 65,535 faces
SCENARIO = """
world: {{objects: [{{mesh: {mesh}}}]}}
robots: [{{model: pioneer, controller: constant, at: [-2, -2]}}]
"""


@dataclass
class Terrain:
    points: NDArray[np.float32]  # z up
    triangles: NDArray[np.uint32]

    @staticmethod
    def over(columns: range, rows: range) -> "Terrain":
        """Gentle hills, with two triangles in each of these cells."""
        x, y = np.meshgrid(*(CELL * np.arange(cells.start, cells.stop + 1) for cells in (columns, rows)))
        points = np.stack([x, y, 0.3 + 0.2 * np.sin(x) * np.cos(0.7 * y)], axis=-1).reshape(-1, 3)
        index = np.arange(len(points)).reshape(x.shape)
        a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
        triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
        return Terrain(points.astype(np.float32), triangles.astype(np.uint32))

    @staticmethod
    def square(cells: int) -> "Terrain":
        return Terrain.over(range(cells), range(cells))


def obj_file(cells: int) -> bytes:
    """With normals and texture coordinates, as modelling tools write it."""
    terrain = Terrain.square(cells)
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}\nvt {x:.6f} {y:.6f}\nvn 0.0000 0.0000 1.0000\n"
             for x, y, z in terrain.points.tolist()]
    lines += [f"f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}\n" for a, b, c in (terrain.triangles + 1).tolist()]
    return "".join(lines).encode()


def stl_file(cells: int) -> bytes:
    terrain = Terrain.square(cells)
    facets = np.zeros(len(terrain.triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
    facets["corners"] = terrain.points[terrain.triangles]
    return struct.pack("<80xI", len(facets)) + facets.tobytes()


def glb_file(cells: int) -> bytes:
    terrain = Terrain.square(cells)
    y_up = (terrain.points[:, [0, 2, 1]] * [1, 1, -1]).astype("<f4")
    points, indices = y_up.tobytes(), terrain.triangles.tobytes()
    float32, uint32 = 5126, 5125
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": float32, "type": "VEC3", "count": len(y_up),
                       "min": y_up.min(axis=0).tolist(), "max": y_up.max(axis=0).tolist()},
                      {"bufferView": 1, "componentType": uint32, "type": "SCALAR", "count": terrain.triangles.size}],
        "bufferViews": [{"buffer": 0, "byteLength": len(points)},
                        {"buffer": 0, "byteOffset": len(points), "byteLength": len(indices)}],
        "buffers": [{"byteLength": len(points) + len(indices)}],
    }).encode()
    text += b" " * (-len(text) % 4)
    chunks = b"".join(struct.pack("<I", len(body)) + kind + body
                      for kind, body in ((b"JSON", text), (b"BIN\0", points + indices)))
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def three_ds_file(cells: int) -> bytes:
    main, editor, named_object, mesh, vertex_list, face_list = 0x4D4D, 0x3D3D, 0x4000, 0x4100, 0x4110, 0x4120

    def chunk(identifier: int, body: bytes) -> bytes:
        return struct.pack("<HI", identifier, 6 + len(body)) + body

    def tile(columns: range, rows: range) -> bytes:
        terrain = Terrain.over(columns, rows)
        faces = np.zeros((len(terrain.triangles), 4), "<u2")  # three corners and flags
        faces[:, :3] = terrain.triangles
        lists = (chunk(vertex_list, struct.pack("<H", len(terrain.points)) + terrain.points.tobytes())
                 + chunk(face_list, struct.pack("<H", len(faces)) + faces.tobytes()))
        return chunk(named_object, f"{columns.start}_{rows.start}\0".encode() + chunk(mesh, lists))

    spans = [range(start, min(start + CELLS_A_TILE, cells)) for start in range(0, cells, CELLS_A_TILE)]
    return chunk(main, chunk(editor, b"".join(tile(columns, rows) for columns in spans for rows in spans)))


WRITERS: dict[str, Callable[[int], bytes]] = {"obj": obj_file, "stl": stl_file, "glb": glb_file, "3ds": three_ds_file}


def write_mesh(path: Path, cells: int) -> None:
    path.write_bytes(WRITERS[path.suffix[1:]](cells))


def measure(program: str, mesh: Path) -> str:
    scenario = mesh.with_name("scenario.yaml")
    scenario.write_text(SCENARIO.format(mesh=mesh.name))
    start = time.perf_counter()
    with subprocess.Popen([program, "run", scenario, "--headless", "--duration", "0.1"], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as run:
        errors = run.stderr.read().strip() if run.stderr else ""
        _, status, usage = os.wait4(run.pid, 0)  # the peak is that of the program or of its parser, if higher
    seconds = time.perf_counter() - start
    outcome = "ran" if status == 0 else errors.rpartition("': ")[2]
    return f"{seconds:7.2f} {usage.ru_utime + usage.ru_stime:7.2f} {usage.ru_maxrss * 1024 / 1e6:8.0f}  {outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--triangles", type=int, nargs="+", default=[250_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", choices=list(WRITERS), default=list(WRITERS))
    parser.add_argument("--program", default=str(DEFAULT_PROGRAM))
    options = parser.parse_args()
    print("format  triangles  file MB  wall s   CPU s  peak MB")
    # Another process writes the files, since a program's peak memory starts from that of the one that launches it.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        for extension in options.formats:
            for triangles in options.triangles:
                cells = math.ceil(math.sqrt(triangles / 2))
                mesh = Path(folder, f"terrain.{extension}")
                writer.submit(write_mesh, mesh, cells).result()
                print(f"{extension:6} {2 * cells**2:10} {mesh.stat().st_size / 1e6:8.0f}",
                      measure(options.program, mesh), flush=True)


if __name__ == "__main__":
    main()
