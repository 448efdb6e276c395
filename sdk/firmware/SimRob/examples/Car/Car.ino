// A model car with a steering servo, one drive motor with an encoder, and five sonars, for an Uno or Nano.
// Its pins and constants are all in this file. Names, rates and limits match robots/uno_car.yaml:
//
//     simrob drive uno_car --link serial:/dev/ttyACM0 --controller park_fsa
#include <SimRob.h>

using namespace simrob;

const DriveLimits limits = {.wheel_radius = 0.033, .max_speed = 1, .max_accel = 1.5};
const MotorModel motor_model = {.top_speed = 42, .dead_band = 0.2, .lag = 0.06};
const SpeedGains gains = {.proportional = 1, .integral = 10};
const double encoder_ticks = 400;
const double encoder_rate = 20;
const double sonar_rate = 4;

const Motor motor({.enable = 5, .forward = 4, .backward = 6}, motor_model);
Encoder encoder({.a = 2, .b = 3}, encoder_ticks);
const Servo steering(
    {.pin = 9, .centre_pulse = 1500, .pulse_per_degree = 15, .max_angle = 30 * degree, .max_rate = 150 * degree});
Sonar sonars[] = {
    {"front", {.trigger = 7, .echo = 8}},         {"rear", {.trigger = 11, .echo = 12}},
    {"right_front", {.trigger = A0, .echo = A1}}, {"right_rear", {.trigger = A2, .echo = A3}},
    {"right_high", {.trigger = A4, .echo = A5}},
};

Wheel axle(motor, encoder, gains);
AckermannDrive drive(axle, steering, limits, "wheels", encoder_rate);
SonarSequence sonar_sequence(sonars, sonar_rate);
Component* const components[] = {&drive, &sonar_sequence};
Robot robot("uno_car", components);

void setup() {
    robot.begin();
}

void loop() {
    robot.update();
}
