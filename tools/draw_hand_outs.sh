#!/bin/bash
# Draws each hand-out's picture: the window's scene, part of the way through a run of the reference solution.
# Run it in the checkout's root, after `./dev test` has installed Xvfb and ffmpeg.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# draw ASSIGNMENT SCENARIO SECONDS CAMERA [WIDTH:HEIGHT:LEFT:TOP]
draw() {
    PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=assignments/$1 SIMROB_PYTHON=/usr/bin/python3 xvfb-run --auto-servernum \
        build/bin/simrob run "assignments/$1/$2.yaml" --controller "assignments/solutions/$1/reference.py" --seed 3 \
        --duration "$3" --camera "$4" --size 1024x576 --screenshot "$scratch/$1.png" >/dev/null || (($? == 1))
    ffmpeg -y -loglevel error -i "$scratch/$1.png" -vf "crop=${5:-700:520:0:50},scale=490:-1" -q:v 3 "assignments/$1/picture.jpg"
}

draw line_following track 8 follow
draw pid_control floor 3.5 follow
draw wall_following room 25 top
draw odometry wrong_track 85 top
draw maze simple 24 top
draw path_planning across 12 top
draw mapping empty_rooms 20 top
draw kalman_filter hall 45 top
draw particle_filter unknown_start 0.1 top
draw camera_line shadows 6 follow
draw fetch_and_carry on_to_the_table 5.8 follow 230:170:220:220
draw parking street 33.5 follow
