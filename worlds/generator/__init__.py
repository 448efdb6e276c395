"""Makes the bundled worlds' and robots' 3DS files and textures. Run `python3 -m worlds.generator`.

Lengths are metres and angles radians; x is forward, y left and z up. Polygons wind counter-clockwise seen from outside.

    modelling/    meshes, and the shapes that they are built from
    textures/     pictures, drawn in code
    street/       the town street
    office/       the office floor
    village/      the village
    scenes/       the crossing, and the looks of objects in other scenarios
    vehicles/     parked cars and robots
    three_ds.py   a model as the bytes of a 3DS file
    catalogue.py  which model goes in which file
"""
