# A fire in a school. Teachers know the exits and fetch their pupils; visitors read the signs, ask, or search.
version: 1
world:
  ground: {colour: "#74a04e"}
  objects:
    - {name: floor, box: [36, 17, 0.04], at: [18, 0, 0.02], looks: &look {mesh: meshes/school.3ds, part: floor}}
    - {name: outer_wall, repeat: 2, box: [36.2, 0.2, 2.2], at: [18, -8.5 + 17 * $index, 1.1], looks: {<<: *look, part: facade}}
    # A corridor runs from the west exit to the east one, with four rooms on each side.
    - name: gable
      repeat: 4
      box: [0.2, 7.9, 2.2]
      at: [36 * ($index % 2), -4.55 + 9.1 * floor($index / 2), 1.1]
      looks: {<<: *look, part: gable, yaw: 180deg * ($index % 2)}
    - name: partition
      repeat: 6
      box: [0.2, 7, 2.2]
      at: [9 + 9 * ($index % 3), -5 + 10 * floor($index / 3), 1.1]
      looks: {<<: *look, part: class_wall}
    - name: corridor_wall
      repeat: 8
      box: [7.6, 0.2, 2.2]
      at: [3.8 + 9 * ($index % 4), -1.5 + 3 * floor($index / 4), 1.1]
      looks: {<<: *look, part: hall_wall, yaw: 180deg * (1 - floor($index / 4))}

places:
  - {name: west_exit, at: [-1.1, 0], size: [2, 3]}
  - {name: east_exit, at: [37.1, 0], size: [2, 3]}
  - {name: classroom, repeat: 4, at: [4.5 + 9 * $index, 5], size: [8.6, 6.6]}
  - {name: office, repeat: 4, at: [4.5 + 9 * $index, -5], size: [8.6, 6.6]}
  - {name: yard, at: [18, 15], size: [22, 8]}

signposts:
  - {name: sign_to_west, at: [9, 0], shows: west_exit}
  - {name: sign_to_east, at: [27, 0], yaw: 180deg, shows: east_exit}

profiles:
  - {name: teacher, role: leader, reaction: [2, 5], colour: "#2a9d6a"}
  - {name: pupil, role: dependant, knows: nothing, speed: [1.1, 1.4], radius: 0.15, height: 1.3, colour: "#e8b52a"}
  - {name: visitor, knows: nothing, speed: [1.1, 1.5], personality: {neuroticism: [0.2, 0.9]}, colour: "#2978d6"}

people:
  - {name: teacher, repeat: 4, profile: teacher, at: classroom, before_leaving: [{wait: 6}]}
  - {name: pupil, repeat: 72, profile: pupil, at: classroom, reaction: [1, 4]}
  - {name: visitor, repeat: 24, profile: visitor, at: office}

evacuation:
  exits: [west_exit, east_exit]
  afterwards: yard
  alarm: 10
  reaction: [3, 15]
  hazards:
    - {name: fire, at: [{uniform: [11, 15]}, -6], speed: 0.2}
duration: 120
