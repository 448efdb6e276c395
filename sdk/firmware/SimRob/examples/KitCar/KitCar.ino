// The cheapest kit car: two motors without encoders, and one sonar on a servo, for an Uno or Nano.
// Its pins and constants are all in this file. Names, rates and limits match robots/kit_car.yaml:
//
//     simrob drive kit_car --link serial:/dev/ttyACM0 --controller avoid
#include <SimRob.h>

using namespace simrob;

const DriveLimits limits = {.wheel_radius = 0.033, .max_speed = 0.5, .max_accel = 1.5};
const double sonar_rate = 15;
const double report_rate = 20;  // of the servo's and the wheels' supposed angles

// Nothing corrects these two models, so measure your own motors.
const MotorModel left_model = {.top_speed = 21, .dead_band = 0.2, .lag = 0.06};
const MotorModel right_model = {.top_speed = 21, .dead_band = 0.2, .lag = 0.06};

const Motor left_motor({.enable = 5, .forward = 4, .backward = 7}, left_model);
const Motor right_motor({.enable = 6, .forward = 8, .backward = 11}, right_model);
const Servo servo(
    {.pin = 9, .centre_pulse = 1500, .pulse_per_degree = 10, .max_angle = 90 * degree, .max_rate = 360 * degree});
Sonar sonars[] = {{"eye", {.trigger = A4, .echo = A5}}};

Wheel left_wheel(left_motor);
Wheel right_wheel(right_motor);
DifferentialDrive drive(left_wheel, right_wheel, limits, "wheels", report_rate);
PanServo pan("pan", servo, report_rate);
SonarSequence sonar_sequence(sonars, sonar_rate);
Component* const components[] = {&drive, &pan, &sonar_sequence};
Robot robot("kit_car", components);

void setup() {
    robot.begin();
}

void loop() {
    robot.update();
}
