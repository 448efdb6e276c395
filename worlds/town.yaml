# A day in a town of 10,000 people. The town grows with the population: --set let.people=100000 makes it 1.1 km across.
version: 1
let:
  people: 10000
  side: floor(sqrt($people / 280)) + 1  # in blocks of 60 m, each with two homes, a workplace, and one more hall
  blocks: $side * $side
world:
  ground: false
  objects:
    - name: block
      repeat: $blocks
      mesh: meshes/town_block.3ds
      at: [60 * ($index % $side), 60 * floor($index / $side)]
clock: 07:45
duration: 24h
physics: {step: 0.1}

places:
  - name: home
    repeat: 2 * $blocks
    let: {block: floor($index / 2)}
    at: [60 * ($block % $side) - 12 + 24 * ($index % 2), 60 * floor($block / $side) + 12]
    size: [21, 21]
  - name: work
    repeat: $blocks
    at: [60 * ($index % $side) - 12, 60 * floor($index / $side) - 12]
    size: [21, 21]
    hours: [05:00, 22:00]
  - &hall
    name: school
    repeat: floor(($blocks + 2) / 3)
    let: {block: 3 * $index}
    at: [60 * ($block % $side) + 12, 60 * floor($block / $side) - 12]
    size: [21, 21]
    hours: [07:30, 16:00]
  - <<: *hall
    name: shop
    repeat: floor(($blocks + 1) / 3)
    let: {block: 3 * $index + 1}
    hours: [08:00, 20:00]
    capacity: 200
  - <<: *hall
    name: cafe
    repeat: floor($blocks / 3)
    let: {block: 3 * $index + 2}
    hours: [09:00, 23:00]
    capacity: 200

profiles:
  - name: child
    home: home
    speed: [1.1, 1.4]
    radius: 0.15
    height: 1.3
    home_by: 20:00
    day: [{hours: [08:30, 15:00], go: school, nearest: true}]
  - name: early_shift
    home: home
    speed: [1.2, 1.55]
    day: [{hours: [08:00, 16:00], go: work}]
    needs: &errands
      - {name: groceries, every: [12h, 36h], met_at: shop, stay: [10min, 30min]}
      - {name: company, every: [18h, 72h], met_at: cafe, stay: [30min, 90min]}
  - name: late_shift
    home: home
    speed: [1.2, 1.55]
    day: [{hours: [09:00, 17:30], go: work}]
    needs: *errands
  - name: pensioner
    home: home
    speed: [0.9, 1.2]
    day: [{hours: [10:00, 18:00], visit: [shop, cafe], nearest: true, chance: 0.1, stay: [30min, 90min]}]
    needs: *errands

people:
  - {name: child, repeat: floor(0.2 * $people), profile: child}
  - {name: early, repeat: floor(0.3 * $people), profile: early_shift}
  - {name: late, repeat: floor(0.3 * $people), profile: late_shift}
  - {name: pensioner, repeat: $people - floor(0.2 * $people) - 2 * floor(0.3 * $people), profile: pensioner}
