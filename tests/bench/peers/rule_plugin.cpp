// The rule as a SimRob controller.
#include <cstdio>
#include <simrob/controller.hpp>

#include "rule.hpp"

namespace {

/// Of the range sensors, which come first.
std::vector<double> bearings_of(const SimrobRobot& robot) {
    std::vector<double> bearings;
    for (std::uint32_t i = 0; i + 1 < robot.sensor_count; ++i) {
        const SimrobSensor& sensor = *robot.sensors[i];
        for (std::uint32_t beam = 0; beam < sensor.value_count; ++beam) {
            bearings.push_back(sensor.yaw + sensor.first_beam + beam * sensor.beam_step);
        }
    }
    return bearings;
}

class RulePlugin {
public:
    explicit RulePlugin(const simrob::Robot& robot) : rule_(robot.steers(), bearings_of(robot.description())) {}
    RulePlugin(const RulePlugin&) = delete;
    RulePlugin& operator=(const RulePlugin&) = delete;
    ~RulePlugin() { std::fprintf(stderr, "scans: %ld\n", rule_.scans()); }

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        ranges_.clear();
        for (std::size_t i = 0; i + 1 < sensors.size(); ++i) {
            const simrob::Reading scan = sensors[i];
            if (scan.time() != sensors.time()) throw std::runtime_error("a scan was not delivered");
            for (std::size_t beam = 0; beam < scan.size(); ++beam) {
                ranges_.push_back(scan[beam]);
            }
        }
        const simrob::Odometry odometry = sensors.odometry();
        const auto [speed, turn] = rule_.decide(ranges_.data(), {odometry.speed, odometry.turn_rate});
        Send_Command(robot, robot.steers() ? simrob::steer(speed, turn) : simrob::turn(speed, turn));
        return simrob::Status::running;
    }

private:
    bench::Rule rule_;
    std::vector<double> ranges_;
};

}  // namespace

SIMROB_CONTROLLER(RulePlugin, "The benchmark's rule")
