# The objects whose keys need a file.
world:
  objects:
    - &mesh {mesh: mesh.obj, part: side, surfaces: {side: {glass: true}}, picture: {file: image.pgm}}
    - &map {map: image.pgm, resolution: 1, height: 1}
    - &sized {map: image.pgm, size: [1, 1]}
    - &pictures {box: [1, 1, 1], picture: [{file: image.pgm}]}
    - &sign {sign: stop, height: 2}
    - &look {box: [1, 1, 1], looks: {mesh: mesh.obj, part: side}}
    - &looks {box: [1, 1, 1], looks: [{mesh: mesh.obj, part: side}]}
    - row: [*mesh, *map, *sized, *pictures, *sign, *look, *looks]
  walls: [{points: [[0, 0], [1, 0]]}]
robots: []
