"""Which model goes in which file."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

from . import three_ds
from .modelling.material import Texture
from .modelling.mesh import Model
from .office.office import office
from .scenes.airport import airport
from .scenes.crossing import crossing
from .scenes.figures import figures
from .scenes.indoors import indoors
from .scenes.outdoors import outdoors
from .scenes.school import school
from .street.street import street
from .town_block import town_block
from .vehicles import (burger, camera_rover, cars, holonomic, jackal, kit_car, minibaja, mobile_arm, pioneer, puck,
                       uno_car, uno_rover, walkers, wheels)
from .village.village import village

WORLDS = Path("worlds/meshes")
ROBOTS = Path("robots/meshes")

MODELS: dict[Path, Callable[[], Model]] = {
    WORLDS / "street.3ds": street,
    WORLDS / "office.3ds": office,
    WORLDS / "village.3ds": village,
    WORLDS / "town_block.3ds": town_block,
    WORLDS / "crossing.3ds": crossing,
    WORLDS / "airport.3ds": airport,
    WORLDS / "indoors.3ds": indoors,
    WORLDS / "outdoors.3ds": outdoors,
    WORLDS / "school.3ds": school,
    WORLDS / "figures.3ds": figures,
    WORLDS / "hatchback.3ds": lambda: cars.car(cars.HATCHBACK),
    WORLDS / "saloon.3ds": lambda: cars.car(cars.SALOON),
    WORLDS / "van.3ds": lambda: cars.car(cars.VAN),
    ROBOTS / "minibaja.3ds": minibaja.minibaja,
    ROBOTS / "minibaja_wheel.3ds": wheels.minibaja_wheel,
    ROBOTS / "pioneer.3ds": pioneer.pioneer,
    ROBOTS / "pioneer_wheel.3ds": wheels.pioneer_wheel,
    ROBOTS / "jackal.3ds": jackal.jackal,
    ROBOTS / "jackal_wheel.3ds": wheels.jackal_wheel,
    ROBOTS / "puck.3ds": puck.puck,
    ROBOTS / "puck_wheel.3ds": wheels.puck_wheel,
    ROBOTS / "walkers.3ds": walkers.walkers,
    ROBOTS / "uno_car.3ds": uno_car.uno_car,
    ROBOTS / "mobile_arm.3ds": mobile_arm.mobile_arm,
    ROBOTS / "camera_rover.3ds": camera_rover.camera_rover,
    ROBOTS / "uno_rover.3ds": uno_rover.uno_rover,
    ROBOTS / "kit_car.3ds": kit_car.kit_car,
    ROBOTS / "burger.3ds": burger.burger,
    ROBOTS / "mecanum.3ds": holonomic.mecanum,
    ROBOTS / "omni.3ds": holonomic.omni,
}


def files() -> Iterator[tuple[Path, bytes]]:
    """Every output's path from the root, and its content. A texture lies beside the models that use it."""
    painted: set[Path] = set()
    for path, build in MODELS.items():
        model = build()
        for texture in (material.texture for material in model.materials() if material.texture):
            texture_path = path.with_name(texture.file_name)
            if texture_path not in painted:
                painted.add(texture_path)
                yield texture_path, _png(texture)
        yield path, three_ds.encode(model)


def _png(texture: Texture) -> bytes:
    stream = io.BytesIO()
    texture.paint().save(stream, "PNG")
    return stream.getvalue()
