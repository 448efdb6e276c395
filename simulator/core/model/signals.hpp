// What passes between a controller and its robot in one tick.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace simrob::host {

struct NamedValue {
    std::string name;
    double value = 0;
};

/// The shape and the type of a reading that is an array. Its rows run from the top, and its columns from the left.
struct ImageFormat {
    std::size_t width = 0;  ///< 0 for a sensor that gives no image
    std::size_t height = 0;
    std::size_t channels = 0;
    bool is_float = false;  ///< of 4 bytes; otherwise each number is one byte

    bool operator==(const ImageFormat&) const = default;
    std::size_t number_count() const { return width * height * channels; }
    std::size_t byte_count() const { return number_count() * (is_float ? sizeof(float) : 1); }
};

/// A sensor's newest sample. A range is inf without an echo, -inf when too close and NaN when invalid.
struct Reading {
    std::vector<double> values;
    double time = 0;          ///< when it was sampled
    std::uint64_t count = 0;  ///< samples so far
    /// As the sensor's ImageFormat says, or null. Copies of the reading share it.
    std::shared_ptr<const std::string> image = {};
};

/// A controller gives one of the first three.
enum class Progress { running, done, gave_up, failed };

struct Command {
    enum class Form { steer, turn, wheels, move };

    Form form = Form::turn;
    double speed = 0;
    double steer = 0;  ///< the bicycle angle
    double turn_rate = 0;
    std::vector<double> wheel_speeds;  ///< rad/s
    double left = 0;                   ///< the sideways speed of `move`
};

/// Values for a servo, a radio or the like.
struct Actuation {
    std::size_t actuator = 0;  ///< as RobotModel::actuators
    std::vector<double> values;
};

/// The robot's own at the time of a report; the one in which it started; or the world's.
enum class ReportFrame { robot, odometry, world };

/// What a controller wants drawn.
struct Drawing {
    /// What `points` holds: x, y, z; or x, y, yaw; or by turns a centre and its covariance as xx, xy, yy.
    enum class Content { places, particles, ellipses };

    std::string name;
    bool joined = false;  ///< places that make a path
    std::vector<std::array<double, 3>> points;
    Content content = Content::places;
    ReportFrame frame = ReportFrame::robot;
};

/// The map that a controller has made.
struct ReportedGrid {
    static constexpr std::size_t most_cells = 16'000'000;

    std::size_t columns = 0;
    std::size_t rows = 0;
    double cell_size = 0;
    std::array<double, 3> origin{};  ///< x, y and yaw of its lower left corner
    ReportFrame frame = ReportFrame::world;
    std::string cells;  ///< row by row from the bottom: the chance in 100 that it is occupied, or 255 if unknown

    bool operator==(const ReportedGrid&) const = default;
    int percent(std::size_t column, std::size_t row) const {
        const int value = static_cast<unsigned char>(cells[row * columns + column]);
        return value <= 100 ? value : 50;
    }
};

struct ReportedValue {
    std::string name;
    double value = 0;
    std::string unit = {};  ///< only to be shown
};

/// What a controller says about itself. It has no effect on the simulation.
struct Report {
    std::string state;
    std::vector<ReportedValue> values;
    std::vector<Drawing> drawings;
    std::shared_ptr<const ReportedGrid> grid = {};  ///< unlike the rest, it lasts until another replaces it
};

}  // namespace simrob::host
