"""Finds the controller in a student's file, where a filter or a PID controller may have a `step` too."""
from __future__ import annotations

import dis
import inspect
from types import CodeType, ModuleType
from typing import Any, Callable, Iterator, cast

SDK_CALLS = {"Get_Sensors", "Send_Command"}


class UnclearController(Exception):
    pass


def step_of(candidate: Any) -> Any:
    return candidate.step if inspect.isclass(cast(object, candidate)) else candidate


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def code_in(candidate: Any) -> list[CodeType]:
    """That of a function, or of all the methods of a class."""
    members = [candidate]
    if inspect.isclass(candidate):
        members = [member for base in candidate.__mro__ for member in vars(base).values()]
    functions = [inspect.unwrap(member) for member in members if inspect.isfunction(member)]
    return [code for one in functions if inspect.isfunction(one) for code in nested_code(one.__code__)]


def takes_one_argument(candidate: Any) -> bool:
    has_self = inspect.isclass(candidate) and inspect.isfunction(inspect.getattr_static(candidate, "step", None))
    try:
        inspect.signature(step_of(candidate)).bind(*[None] * (1 + has_self))
    except TypeError:
        return False
    except ValueError:  # it is compiled, and does not say
        pass
    return True


def handles_robot(candidate: Any) -> bool:
    return any(SDK_CALLS.intersection(code.co_names) or "robot" in code.co_varnames for code in code_in(candidate))


def is_used_by(candidate: Any, other: Any, names: dict[str, Any]) -> bool:
    used = [names.get(step.argval) for code in code_in(other) for step in dis.get_instructions(code)
            if step.opname == "LOAD_GLOBAL"]
    return other is not candidate and any(one is candidate or type(one) is candidate for one in used)


def is_unfinished(base: type) -> bool:
    codes = code_in(base)
    return (inspect.isabstract(base) or any("NotImplementedError" in code.co_names for code in codes)
            or any(code.co_name == "step" and not code.co_names for code in codes))


def find_controller(module: ModuleType) -> Any:
    """A function or a class."""
    names = vars(module)
    has_step = [value for value in names.values() if inspect.isclass(value) and hasattr(value, "step")]
    classes = [one for one in has_step if one.__module__ == module.__name__]
    named = [names["step"]] if callable(names.get("step")) else []
    named += [one for one in has_step if one is names.get("Controller")][:1]
    bases = [one for one in has_step if any(other is not one and issubclass(other, one) for other in classes)]
    named = [one for one in named if not (one in bases and is_unfinished(one))]
    leaves = [one for one in classes if one not in bases]
    everyone = list({id(one): one for one in named + leaves}.values())
    if not everyone:
        raise LookupError("it has no `step`; define a class with step(self, robot), or a function step(robot)")

    def is_used(one: Any) -> bool:
        return any(is_used_by(one, other, names) for other in everyone)

    def uses_others(one: Any) -> bool:
        return any(is_used_by(other, one, names) for other in everyone)

    # Each test narrows the choice, unless nothing would pass it.
    left = everyone
    tests: list[Callable[[Any], bool]] = [
        takes_one_argument, lambda one: handles_robot(one) or (uses_others(one) and not is_used(one)),
        lambda one: one in named, lambda one: not is_used(one)]
    for fits in tests:
        left = [one for one in left if fits(one)] or left
    if len(left) == 1:
        return left[0]
    if left[0] in named:
        raise UnclearController("it has both a function `step` and a class Controller; rename the one that does not "
                                "drive the robot")
    raise UnclearController(f"several classes have a `step` ({', '.join(sorted(one.__name__ for one in left))}); "
                            "name the one that drives the robot Controller")
