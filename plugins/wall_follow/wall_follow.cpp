// Follows a wall on one side. Any drive and any range sensors that can see the wall will do.
//
// It measures how far the nearest obstacle is from two points on its centre line. The front one gives the distance to
// the wall, and the difference gives the angle. Corners only change those distances.
#include <algorithm>
#include <cmath>
#include <simrob/controller.hpp>
#include <simrob/helpers/pilot.hpp>

namespace {

int read_side(const simrob::Robot& robot) {
    const std::string side = robot.text("side");
    if (side != "left" && side != "right")
        throw std::invalid_argument("side must be left or right, not '" + side + "'");
    return side == "left" ? 1 : -1;
}

/// How far ahead of the origin the sensors can see a wall that is `offset` to the left (or right, if negative).
double foremost_view(const SimrobRobot& body, double offset) {
    double foremost = -HUGE_VAL;
    for (std::size_t i = 0; i < body.sensor_count; ++i) {
        const SimrobSensor& sensor = *body.sensors[i];
        const auto beams = sensor.value_count / static_cast<std::size_t>(simrob_property(&sensor, "rows", 1));
        for (std::size_t beam = 0; beam < beams && sensor.max_range > 0; ++beam) {
            const double bearing = sensor.yaw + sensor.first_beam + sensor.beam_step * static_cast<double>(beam);
            const double range = (offset - sensor.y) / std::sin(bearing);
            const bool squarely_enough = std::abs(std::sin(bearing)) > 0.5;
            if (squarely_enough && range > 0 && range < sensor.max_range) {
                foremost = std::max(foremost, sensor.x + range * std::cos(bearing));
            }
        }
    }
    if (std::isinf(foremost))
        throw std::invalid_argument(
            "no sensor can see a wall on that side at that distance; try the other side, or a smaller distance");
    return foremost;
}

class WallFollow {
public:
    explicit WallFollow(const simrob::Robot& robot)
        : half_width_(robot.width() / 2),
          side_(read_side(robot)),
          gap_(robot.number_or("distance", robot.width())),
          pilot_(robot, robot.number_or("speed", robot.width()),
                 std::min(0.6 * gap_ / simrob::Pilot::comfort, 0.6 * half_width_)),
          offset_(half_width_ + gap_),
          scale_(std::max(pilot_.radius(), offset_)),
          front_(std::min(foremost_view(robot.description(), side_ * offset_), 0.5 * scale_)),
          obstacles_(robot.description(), pilot_.horizon()),
          walls_(robot.description(), 2 * (scale_ + offset_), side_ * M_PI / 2) {}

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        const std::vector<simrob::Point2>& points = walls_.update(sensors);
        const double base = 0.5 * scale_;
        // A third point, a turn's length ahead, meets an inside corner in time.
        const double ahead =
            std::min(distance_to_wall(points, front_), distance_to_wall(points, pilot_.radius() + 0.4 * scale_));
        const double behind = distance_to_wall(points, front_ - base);

        double curvature = 0;
        if (std::isfinite(ahead)) {
            const double veering_off = std::clamp((ahead - behind) / base, -1.0, 1.0);
            const double approach = std::clamp((ahead - offset_) / scale_, -0.6, 0.6);
            curvature = side_ * (veering_off + approach) * 2 / scale_;
        }
        Send_Command(robot, pilot_.follow(obstacles_.update(sensors), curvature, -side_));

        simrob::Report report{pilot_.is_escaping() ? "turning" : std::isfinite(ahead) ? "following" : "seeking"};
        report.values = {{"distance", ahead - half_width_}};
        report.units = {{"distance", "m"}};
        Send_Report(robot, report);
        return simrob::Status::running;
    }

private:
    /// From the point at `x` on the centre line, to the nearest obstacle that is not on the other side.
    double distance_to_wall(const std::vector<simrob::Point2>& points, double x) const {
        double nearest = HUGE_VAL;
        for (const simrob::Point2& point : points) {
            if (side_ * point.y > -half_width_)
                nearest = std::min(nearest, std::sqrt((point.x - x) * (point.x - x) + point.y * point.y));
        }
        return nearest;
    }

    double half_width_;
    int side_;  ///< 1 for left, -1 for right
    double gap_;
    simrob::Pilot pilot_;
    double offset_;  ///< wanted, from the centre line to the wall
    double scale_;   ///< the length over which it corrects
    double front_;
    simrob::Obstacles obstacles_;
    simrob::Obstacles walls_;
};

}  // namespace

SIMROB_CONTROLLER(WallFollow, "Follows a wall, with any drive and range sensors",
                  {{"side", "text", "right", "Where the wall is: left or right"},
                   {"distance", "length", nullptr,
                    "Distance from the robot's side to the wall (default: the robot's width)"},
                   {"speed", "speed", nullptr, "Speed along a straight wall (default: one robot width per second)"}})
