# Cars at traffic lights and at a zebra crossing, and a bus that takes people from the market to the school and back.
version: 1
world:
  ground: {colour: "#74a04e"}
  objects:
    # Vehicles and people meet the plain shapes. `looks` only says how each one is drawn.
    - {name: road, box: [140, 80, 0.2], at: [0, 0, -0.09], looks: &look {mesh: meshes/outdoors.3ds, part: road}}
    - name: pavement
      repeat: 4
      box: [66, 36, 0.1]
      at: [-37 + 74 * ($index % 2), -22 + 44 * floor($index / 2), 0.05]
      looks: {<<: *look, part: pavement}
    - {name: lawn, repeat: 4, box: [58, 18, 0.04], at: [-39 + 78 * ($index % 2), -29 + 58 * floor($index / 2), 0.11],
       looks: {<<: *look, part: lawn}}
    - {name: house, repeat: 2, box: [14, 8, 6], at: [-50 + 66 * $index, -14, 3.1], looks: {<<: *look, part: houses1}}
    - {name: shop, repeat: 2, box: [14, 8, 6], at: [-33 + 66 * $index, -14, 3.1], looks: {<<: *look, part: houses2}}
    - {name: villa, repeat: 2, box: [14, 8, 6], at: [-16 + 66 * $index, -14, 3.1], looks: {<<: *look, part: houses3}}
    - {name: corner_shop, box: [14, 8, 6], at: [17, 14, 3.1], yaw: 180deg, looks: {<<: *look, part: houses2}}
    - {name: corner_house, box: [14, 8, 6], at: [-17, 14, 3.1], yaw: 180deg, looks: {<<: *look, part: houses1}}
    - {name: schoolhouse, box: [22, 8, 6], at: [55, 23, 3.1], looks: {<<: *look, part: school}}
    - {name: tree, repeat: 6, cylinder: {radius: 0.3, height: 3}, at: [-63 + 19.5 * $index, 26, 1.6],
       looks: {<<: *look, part: tree, at: [0, 0, -1.5], yaw: $index}}
    - {name: lime, repeat: 4, cylinder: {radius: 0.15, height: 3}, at: [-39 + 26 * $index, 7.5, 1.6],
       looks: {<<: *look, part: lime, at: [0, 0, -1.5], yaw: $index}}
    - {name: stall, repeat: 4, box: [2.4, 1.2, 1], at: [-60 + 3.4 * $index, 18.8, 0.6], looks: {<<: *look, part: stall}}
    - {name: bench, repeat: 2, box: [2, 0.5, 0.5], at: [-61 + 110 * $index, 14, 0.35], yaw: -90deg,
       looks: {<<: *look, part: bench}}
    - name: shelter
      repeat: 4
      box: [4, 0.1, 2.2]
      at: [-52 + 100 * ($index % 2) + 4 * floor($index / 2), 7 - 14 * floor($index / 2), 1.2]
      yaw: 180deg - 180deg * floor($index / 2)
      glass: true
      looks: [{<<: *look, part: shelter, at: [0, 0, -1.1]}, {box: [4, 0.04, 2], colour: "#b5d8ea"}]
    - {name: from_west, traffic_light: &main {green: 16, amber: 3, red: 17}, at: [-9, -4.5, 0.1], yaw: 180deg}
    - {name: from_east, traffic_light: *main, at: [9, 4.5, 0.1]}
    - {name: from_south, traffic_light: &side {green: 10, amber: 3, red: 23, offset: 15}, at: [4.5, -9, 0.1], yaw: -90deg}
    - {name: from_north, traffic_light: *side, at: [-4.5, 9, 0.1], yaw: 90deg}
  lines:
    - {repeat: 8, points: [[-31.5, -3.5 + $index, 0.01], [-28.5, -3.5 + $index, 0.01]], width: 0.45, colour: white}
    - {repeat: 8, points: [[28.5, -3.5 + $index, 0.01], [31.5, -3.5 + $index, 0.01]], width: 0.45, colour: white}
    - {repeat: 8, points: [[-3.5 + $index, 18.5, 0.01], [-3.5 + $index, 21.5, 0.01]], width: 0.45, colour: white}
    - {points: [[-9, -3.6, 0.01], [-9, 0, 0.01], [-26, 0, 0.01]], width: 0.15, colour: white}
    - {points: [[9, 3.6, 0.01], [9, 0, 0.01], [26, 0, 0.01]], width: 0.15, colour: white}
    - {points: [[3.6, -9, 0.01], [0, -9, 0.01], [0, -40, 0.01]], width: 0.15, colour: white}
    - {points: [[-3.6, 9, 0.01], [0, 9, 0.01], [0, 16, 0.01]], width: 0.15, colour: white}

places:
  - {name: surroundings, at: [0, 0], size: [152, 92], users: []}
  - {name: pavement, repeat: 4, at: [-37 + 74 * ($index % 2), -22 + 44 * floor($index / 2)], size: [66, 36], users: people}
  - {name: zebra, repeat: 2, at: [-30 + 60 * $index, 0], size: [3.5, 9], users: people}
  - {name: zebra_north, kind: zebra, at: [0, 20], size: [9, 3.5], users: people}
  - {name: market, at: [-55, 14, 0.1], size: [14, 8], seats: [{repeat: 3, at: [-61, 13.4 + 0.6 * $index]}]}
  - {name: school, at: [55, 14, 0.1], size: [14, 8], seats: [{repeat: 3, at: [49, 13.4 + 0.6 * $index]}]}
  - {name: market_eastbound, kind: stop, at: [-48, -5.5, 0.1], size: [5, 2]}
  - {name: school_eastbound, kind: stop, at: [52, -5.5, 0.1], size: [5, 2]}
  - {name: school_westbound, kind: stop, at: [48, 5.5, 0.1], size: [5, 2]}
  - {name: market_westbound, kind: stop, at: [-52, 5.5, 0.1], size: [5, 2]}

traffic:
  lanes:
    - {name: west_in, points: [[-70, -2], [-9, -2]]}
    - {name: east_in, points: [[70, 2], [9, 2]]}
    - {name: south_in, points: [[2, -40], [2, -9]]}
    - {name: north_in, points: [[-2, 40], [-2, 9]]}
    - {name: east_out, points: [[9, -2], [70, -2]]}
    - {name: west_out, points: [[-9, 2], [-70, 2]]}
    - {name: north_out, points: [[2, 9], [2, 40]]}
    - {name: south_out, points: [[-2, -9], [-2, -40]]}
    # Straight on, right, and left. Those who turn left give way.
    - {name: eastwards, points: [[-9, -2], [9, -2]]}
    - {name: westwards, points: [[9, 2], [-9, 2]]}
    - {points: [[2, -9], [2, 9]]}
    - {points: [[-2, 9], [-2, -9]]}
    - {points: [[-9, -2], [-2, -2], [-2, -9]]}
    - {points: [[9, 2], [2, 2], [2, 9]]}
    - {points: [[2, -9], [2, -2], [9, -2]]}
    - {points: [[-2, 9], [-2, 2], [-9, 2]]}
    - {points: [[-9, -2], [2, -2], [2, 9]], gives_way: true}
    - {points: [[9, 2], [-2, 2], [-2, -9]], gives_way: true}
  signals:
    - {light: from_west, at: [-9, -2]}
    - {light: from_east, at: [9, 2]}
    - {light: from_south, at: [2, -9]}
    - {light: from_north, at: [-2, 9]}
  crossings: zebra
  vehicles:
    - {name: bus, type: bus, route: [west_in, eastwards, east_out, east_in, westwards, west_out], stops: stop, at: [-62, -2]}
    - {name: car, repeat: 12}

profiles:
  - {name: passenger, speed: [1.1, 1.4], takes_bus: true}
  - {name: walker, speed: [1.2, 1.5]}

people:
  - &commuter {name: rider, repeat: 6, profile: passenger, at: market, route: [school, {wait: [10, 60]}, market, {wait: [10, 60]}], loop: true}
  - {<<: *commuter, name: returner, at: school, route: [market, {wait: [10, 60]}, school, {wait: [10, 60]}]}
  - {name: walker, repeat: 10, profile: walker, at: pavement, route: [pavement, {wait: [0, 20]}], loop: true}

camera:
  - {name: the junction, when: {time: 0}, watch: from_north}
  - {name: the bus at a stop, when: {who: bus, near: stop, distance: 6}, priority: 1}
duration: 10min
