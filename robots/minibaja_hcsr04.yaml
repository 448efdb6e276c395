# The Mini-Baja with five HC-SR04 sonars under the acoustic model. They take turns, so that none hears another.
version: 1
extends: minibaja
sensors:
  - &part {name: front, preset: hc-sr04, model: acoustic, rate: 4, sequenced: true}
  - {<<: *part, name: rear}
  - {<<: *part, name: right_front}
  - {<<: *part, name: right_rear}
  - {<<: *part, name: right_high}
