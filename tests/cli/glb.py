"""Reads a .glb file as the glTF 2.0 specification says, and plays its animation."""
import json
import struct

import numpy as np

Z_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])  # from glTF's axes to SimRob's


def rotation_matrix(quaternion):
    x, y, z, w = quaternion
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def slerp(first, second, share):
    second = second if first @ second >= 0 else -second
    angle = np.arccos(min(first @ second, 1))
    weights = np.sin(np.array([1 - share, share]) * angle) if angle > 1e-3 else (1 - share, share)
    mixed = weights[0] * first + weights[1] * second
    return mixed / np.linalg.norm(mixed)


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        magic, version, length, text_length, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, length, kind) == (b"glTF", 2, len(data), b"JSON")
        self.json = json.loads(data[20:20 + text_length])
        self.buffer = data[28 + text_length:]
        self.nodes = self.json["nodes"]
        self.parents = {child: i for i, node in enumerate(self.nodes) for child in node.get("children", [])}
        animation, = self.json["animations"]
        self.channels = {}
        for channel in animation["channels"]:
            sampler = animation["samplers"][channel["sampler"]]
            self.channels[channel["target"]["node"], channel["target"]["path"]] = (
                self.accessor(sampler["input"])[:, 0], self.accessor(sampler["output"]), sampler["interpolation"])

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        kind = {5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        numbers = np.frombuffer(self.view(accessor["bufferView"]), kind)
        return numbers.reshape(accessor["count"], -1).astype(float)

    def named(self, name):
        return [i for i, node in enumerate(self.nodes) if node["name"] == name]

    def node(self, name):
        node, = self.named(name)
        return node

    def duration(self):
        return max(times[-1] for times, _, _ in self.channels.values())

    def value(self, node, path, time):
        if (node, path) not in self.channels:
            default = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}[path]
            return np.array(self.nodes[node].get(path, default), float)
        times, values, interpolation = self.channels[node, path]
        after = np.searchsorted(times, time, "right")
        if after in (0, len(times)) or interpolation == "STEP":
            return values[max(after - 1, 0)]
        share = (time - times[after - 1]) / (times[after] - times[after - 1])
        first, second = values[after - 1:after + 1]
        return slerp(first, second, share) if path == "rotation" else first + share * (second - first)

    def matrix(self, node, time):
        """From the node's own frame to SimRob's world, with z up."""
        local = np.eye(4)
        local[:3, :3] = rotation_matrix(self.value(node, "rotation", time)) * self.value(node, "scale", time)
        local[:3, 3] = self.value(node, "translation", time)
        return (self.matrix(self.parents[node], time) if node in self.parents else Z_UP) @ local

    def position(self, node, time):
        return self.matrix(node, time)[:3, 3]

    def is_shown(self, node, time):
        return bool(self.matrix(node, time)[:3, :3].any())

    def primitives(self, node):
        return self.json["meshes"][self.nodes[node]["mesh"]]["primitives"] if "mesh" in self.nodes[node] else []

    def materials(self, node):
        return [self.json["materials"][primitive["material"]] for primitive in self.primitives(node)]

    def family(self, node):
        return [node] + [other for child in self.nodes[node].get("children", []) for other in self.family(child)]

    def vertices(self, node, time):
        """All that are shown of it and below it, in the world."""
        found = [np.empty((0, 3))]
        for member in filter(lambda member: self.is_shown(member, time), self.family(node)):
            matrix = self.matrix(member, time)
            found += [self.accessor(primitive["attributes"]["POSITION"]) @ matrix[:3, :3].T + matrix[:3, 3]
                      for primitive in self.primitives(member)]
        return np.concatenate(found)

    def box(self, node, time):
        vertices = self.vertices(node, time)
        return np.array([vertices.min(0), vertices.max(0)])

    def project(self, camera, time, point):
        """Right and down from the picture's top left corner, as shares of its size."""
        lens = self.json["cameras"][self.nodes[camera]["camera"]]["perspective"]
        x, y, z, _ = np.linalg.solve(self.matrix(camera, time), [*point, 1])
        assert lens["znear"] < -z < lens["zfar"], "the camera cannot see it"
        height = -2 * z * np.tan(lens["yfov"] / 2)
        return np.array([0.5 + x / (height * lens["aspectRatio"]), 0.5 - y / height])
