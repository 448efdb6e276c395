// All that a sketch needs. Units are metres, seconds and radians, but clock times are microseconds and wrap round.
#pragma once

// Servos use timer 1 on pins 9 and 10, and any pin must be able to interrupt. A Mega or a Leonardo differs in both.
#if !defined(__AVR_ATmega328P__) && !defined(__AVR_ATmega328__) && !defined(__AVR_ATmega328PB__)
#error \
    "SimRob needs an Uno or a Nano with an ATmega328. A Mega's pins and timers differ. Choose one under Tools, Board."
#endif

#include <Arduino.h>

#include "simrob/ackermann_drive.hpp"
#include "simrob/differential_drive.hpp"
#include "simrob/infrared.hpp"
#include "simrob/pan_servo.hpp"
#include "simrob/robot.hpp"
#include "simrob/sonar_sequence.hpp"
