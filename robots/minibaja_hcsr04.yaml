# The Mini-Baja with five HC-SR04 sonars that use the acoustic model. They take turns, so they do not hear each other.
version: 1
extends: minibaja
sensors:
  - &part {name: front, preset: hc-sr04, model: acoustic, rate: 4, sequenced: true}
  - {<<: *part, name: rear}
  - {<<: *part, name: right_front}
  - {<<: *part, name: right_rear}
  - {<<: *part, name: right_high}
