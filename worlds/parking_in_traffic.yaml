# The Mini-Baja parks in traffic. Cars come the other way, and cars behind it wait until it has left their lane.
version: 1
extends: parking
traffic:
  room_for_robots: 10
  lanes:
    - {name: with_it, points: [[-29, 4.1], [109, 4.1]], width: 3.4}
    - {name: against_it, points: [[109, 8.2], [-29, 8.2]]}
  vehicles:
    - {name: follower, repeat: 2, route: with_it, at: [-16 - 9 * $index, 4.1]}
    - {name: oncoming, repeat: 4, route: against_it}
