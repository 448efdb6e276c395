// A two-wheeled rover with encoders, three sonars and two infrared rangers, for an Uno or Nano.
// Its pins and constants are all in this file. Names, rates and limits match robots/uno_rover.yaml:
//
//     simrob drive uno_rover --link serial:/dev/ttyACM0 --controller avoid
#include <SimRob.h>

using namespace simrob;

const DriveLimits limits = {.wheel_radius = 0.033, .max_speed = 0.5, .max_accel = 1.5};
const MotorModel motor_model = {.top_speed = 21, .dead_band = 0.2, .lag = 0.06};
const SpeedGains gains = {.proportional = 1, .integral = 10};
const double encoder_ticks = 390;
const double encoder_rate = 20;
const double sonar_rate = 6;
const double infrared_rate = 10;

const Motor left_motor({.enable = 5, .forward = 4, .backward = 7}, motor_model);
const Motor right_motor({.enable = 6, .forward = 8, .backward = 9}, motor_model);
Encoder left_encoder({.a = 2, .b = 3}, encoder_ticks);
Encoder right_encoder({.a = 10, .b = 11}, encoder_ticks);
Sonar sonars[] = {
    {"left", {.trigger = 13, .echo = 12}},
    {"front", {.trigger = A2, .echo = A3}},
    {"right", {.trigger = A4, .echo = A5}},
};
Infrared ir_left("ir_left", A0, gp2y0a21, infrared_rate);
Infrared ir_right("ir_right", A1, gp2y0a21, infrared_rate);

Wheel left_wheel(left_motor, left_encoder, gains);
Wheel right_wheel(right_motor, right_encoder, gains);
DifferentialDrive drive(left_wheel, right_wheel, limits, "wheels", encoder_rate);
SonarSequence sonar_sequence(sonars, sonar_rate);
Component* const components[] = {&drive, &sonar_sequence, &ir_left, &ir_right};
Robot robot("uno_rover", components);

void setup() {
    robot.begin();
}

void loop() {
    robot.update();
}
