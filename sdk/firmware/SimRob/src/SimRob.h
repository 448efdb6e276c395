// All that a sketch needs. Units are metres, seconds and radians, but clock times are microseconds and wrap round.
#pragma once

#include <Arduino.h>

#include "simrob/ackermann_drive.hpp"
#include "simrob/differential_drive.hpp"
#include "simrob/infrared.hpp"
#include "simrob/pan_servo.hpp"
#include "simrob/robot.hpp"
#include "simrob/sonar_sequence.hpp"
