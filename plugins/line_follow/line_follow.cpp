// Follows a dark line on a light floor, with two or more reflective sensors that point down.
#include <algorithm>
#include <cmath>
#include <simrob/controller.hpp>

namespace {

class LineFollow {
public:
    explicit LineFollow(const simrob::Robot& robot) : speed_(robot.number_or("speed", robot.width())) {
        const SimrobRobot& body = robot.description();
        for (std::size_t i = 0; i < body.sensor_count; ++i) {
            const SimrobSensor& sensor = *body.sensors[i];
            if (std::string(sensor.kind) == "reflective" && sensor.pitch > M_PI / 4) eyes_.push_back(i);
        }
        if (eyes_.size() < 2) {
            throw std::invalid_argument(
                "line_follow needs two or more reflective sensors with `pitch: 90deg`, as puck has");
        }
    }

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        for (const std::size_t eye : eyes_) {
            floor_ = std::max(floor_, sensors[eye][0]);
        }
        // The line is at the mean of the sensors' positions, weighted by how dark each finds it.
        double darkness = 0;
        double x = 0;
        double y = 0;
        for (const std::size_t eye : eyes_) {
            const double dark = std::fmax(0.8 * floor_ - sensors[eye][0], 0);
            darkness += dark;
            x += dark * sensors[eye].sensor().x;
            y += dark * sensors[eye].sensor().y;
        }
        const bool sees_line = darkness > 0.1 * floor_;
        if (sees_line) {
            x /= darkness;
            y /= darkness;
            curvature_ = 2 * y / (x * x + y * y);  // of the arc through that point
        }
        // Without the line, it turns harder towards where it last saw it.
        Send_Command(robot, sees_line ? arc(robot, speed_, curvature_) : arc(robot, speed_ / 3, 3 * curvature_));
        simrob::Report report{sees_line ? "following" : "searching", {{"curvature", curvature_}}};
        report.units = {{"curvature", "1/m"}};
        Send_Report(robot, report);
        return simrob::Status::running;
    }

private:
    double speed_;
    std::vector<std::size_t> eyes_;
    double floor_ = 0;  ///< the brightest reading so far
    double curvature_ = 0;
};

}  // namespace

SIMROB_CONTROLLER(LineFollow, "Follows a dark line with reflective sensors",
                  {{"speed", "speed", nullptr, "Speed on the line (default: one robot width per second)"}})
