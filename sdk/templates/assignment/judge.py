"""Judges one episode. SimRob starts this file afresh for each, so its variables last for one episode."""
from typing import Any

has_crossed = False


def judge(truth: dict[str, Any], line: float, finish: float) -> dict[str, Any] | None:
    """Called after each control tick. `line` and `finish` come from the task's `params`. None means: go on."""
    global has_crossed
    robot = truth["robots"][0]
    x = robot["pose"]["x"]
    if x > line and not has_crossed:
        has_crossed = True
        if truth["traffic_lights"]["light"] == "red":
            return {"success": False, "reason": "it crossed the line on red"}
    if robot["contacts"] > 0:
        return {"success": False, "reason": "it touched the traffic light"}
    if x >= finish:
        return {"success": True, "reason": "it arrived"}
    if truth["done"]:  # this is the last call
        return {"success": False, "reason": f"it ended {finish - x:.1f} m before the finish"}
    return None
