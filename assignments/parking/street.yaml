# The bundled street, without the bundled controller.
version: 1
extends: parking
robots:
  - {name: baja, controller: constant, params: {remove: true}}
