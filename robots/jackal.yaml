# A skid-steered field robot in the style of the Clearpath Jackal, with the limits and laser of the BARN benchmark.
version: 1
drive:
  type: skid
  track: 0.37559
  wheelbase: 0.262
  wheel_radius: 0.098
  wheel_width: 0.04
  wheel_mesh: meshes/jackal_wheel.3ds
  max_speed: 2
  max_turn_rate: 4
  max_accel: 20
  noise: 0.02
body:
  - {name: chassis, box: [0.42, 0.31, 0.184], at: [0, 0, 0.1555], mass: 18.3, mesh: meshes/jackal.3ds}
  - {name: scanner, box: [0.05, 0.05, 0.07], at: [0.055, 0, 0.2825], mass: 0.13}
centre_of_mass: [0.01, 0, 0.128]
sensors:
  # As the BARN benchmark models it, which is better than the real scanner.
  - {name: scan, preset: ust-10lx, at: [0.055, 0, 0.295], range: [0.1, 30], beams: 720, rate: 50, sigma: 1mm}
  - {name: wheels, type: encoder, ticks: 4000}
