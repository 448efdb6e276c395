// Swings each servo that carries a range sensor from side to side, so that one sensor does the work of several.
#pragma once

#include <algorithm>
#include <cmath>
#include <simrob/controller.hpp>
#include <span>
#include <string>
#include <vector>

namespace avoid {

class Sweep {
public:
    explicit Sweep(const simrob::Robot& robot) {
        const SimrobRobot& body = robot.description();
        const std::span sensors(body.sensors, body.sensor_count);
        for (const SimrobActuator* servo : std::span(body.actuators, body.actuator_count)) {
            const auto carried = std::ranges::find_if(sensors, [&](const SimrobSensor* sensor) {
                return sensor->max_range > 0 && std::string(sensor->link) == servo->name;
            });
            if (carried != sensors.end()) add(*servo, **carried, robot.period());
        }
    }

    /// The time that the slowest servo takes to go there and back. 0 if there is none.
    double period() const { return period_; }

    void aim(const simrob::Robot& robot, double time) const {
        for (const Swing& swing : swings_) {
            const double width = swing.left - swing.right;
            const double angle = swing.right + std::abs(std::remainder(swing.rate * time, 2 * width));
            Send_Command(robot, simrob::aim(swing.servo, angle));
        }
    }

private:
    struct Swing {
        std::string servo;
        double right = 0;  ///< the servo's angles at the two ends
        double left = 0;
        double rate = 0;
    };

    void add(const SimrobActuator& servo, const SimrobSensor& sensor, double control_period) {
        constexpr double degree = M_PI / 180;
        const double ahead = -std::remainder(sensor.yaw, 2 * M_PI);
        constexpr double reach = 90 * degree;  // to either side
        const double right = std::max(ahead - reach, servo.least);
        const double left = std::min(ahead + reach, servo.most);
        if (left <= right || sensor.field_of_view >= 2 * reach) return;

        // The samples that the controller gets to see overlap a little. A thin beam has to leave gaps.
        const double step = std::max(0.85 * sensor.field_of_view, 15 * degree);
        const double rate = std::min(step / std::max(1 / sensor.rate, control_period), servo.max_rate);
        swings_.push_back({servo.name, right, left, rate});
        period_ = std::max(period_, 2 * (left - right) / rate);
    }

    std::vector<Swing> swings_;
    double period_ = 0;
};

}  // namespace avoid
