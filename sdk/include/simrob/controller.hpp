// SimRob's controller interface for C++17: a thin wrapper over controller.h, which states units and lifetimes.
//
// A controller is a class with `simrob::Status step(simrob::Robot&)`, and optionally a constructor that takes the
// robot. SIMROB_CONTROLLER turns it into a plugin. An exception ends the run with its message.
#pragma once

#include <simrob/controller.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace simrob {
inline namespace sdk1 {

enum class Status { running = SIMROB_RUNNING, done = SIMROB_DONE, gave_up = SIMROB_GAVE_UP };

using Point = std::array<double, 3>;

/// A camera's sample, with row 0 at the top and column 0 at the left. Valid until `step` returns.
/// OpenCV takes it as cv::Mat(height, width, CV_8UC3 or CV_32F, data).
template <typename Number>
struct ImageView {
    int width = 0;
    int height = 0;
    int channels = 0;
    const Number* data = nullptr;

    Number operator()(int row, int column, int channel = 0) const {
        if (row < 0 || row >= height || column < 0 || column >= width || channel < 0 || channel >= channels) {
            throw std::out_of_range("the image has " + std::to_string(height) + " rows, " + std::to_string(width) +
                                    " columns and " + std::to_string(channels) + " channels, and nothing at (" +
                                    std::to_string(row) + ", " + std::to_string(column) + ", " +
                                    std::to_string(channel) + ")");
        }
        return data[(static_cast<std::size_t>(row) * width + column) * channels + channel];
    }
};

/// A sensor's newest sample. Valid until `step` returns.
class Reading {
public:
    explicit Reading(const SimrobReading* reading) : reading_(*reading) {}

    const SimrobSensor& sensor() const { return *reading_.sensor; }
    std::size_t size() const { return reading_.value_count; }
    double time() const { return reading_.time; }
    std::uint64_t count() const { return reading_.count; }

    /// The value as measured: a range may be +inf, -inf or NaN.
    double operator[](std::size_t index) const { return reading_.values[checked(index)]; }
    /// A range within the sensor's limits, and so always finite.
    double range(std::size_t beam = 0) const {
        if (sensor().max_range > 0) return simrob_range(&reading_, checked(beam));
        throw std::invalid_argument("'" + std::string(sensor().name) + "' measures no range; read its values with [i]");
    }

    /// Red, green and blue, from a camera.
    ImageView<std::uint8_t> image() const { return view_of(reading_.pixels, "colour image"); }
    /// Metres along the axis, from a depth camera.
    ImageView<float> depths() const { return view_of(reading_.depths, "depth image"); }

    /// Of a laser with several rows, only the one that is nearest to level. Any other reading stays as it is.
    Reading level_row() const {
        const SimrobReading row = simrob_level_row(&reading_);
        return Reading(&row);
    }

    /// The reading cut into records of `length` values: 3 for a landmark sensor, 4 for signs, and 1 + "size" for a
    /// radio.
    std::vector<std::vector<double>> records(std::size_t length) const {
        std::vector<std::vector<double>> cut;
        for (std::size_t first = 0; length > 0 && first + length <= size(); first += length) {
            cut.emplace_back(reading_.values + first, reading_.values + first + length);
        }
        return cut;
    }

    /// A figure that only this kind of sensor has, such as an encoder's "ticks".
    double property(const std::string& name) const {
        for (std::uint32_t i = 0; i < sensor().property_count; ++i) {
            if (sensor().properties[i]->name == name) return sensor().properties[i]->value;
        }
        throw std::invalid_argument("'" + std::string(sensor().name) + "' has no property '" + name + "'");
    }

private:
    template <typename Number>
    ImageView<Number> view_of(const Number* data, const char* what) const {
        if (data == nullptr) throw std::invalid_argument("'" + std::string(sensor().name) + "' gives no " + what);
        return {static_cast<int>(sensor().width), static_cast<int>(sensor().height),
                static_cast<int>(sensor().channels), data};
    }

    std::uint32_t checked(std::size_t index) const {
        if (index < size()) return static_cast<std::uint32_t>(index);
        throw std::out_of_range("the reading '" + std::string(sensor().name) + "' has " + std::to_string(size()) +
                                " values, counted from 0, and no value " + std::to_string(index));
    }

    SimrobReading reading_;
};

/// Where the wheels say that the robot is. It starts at (0, 0, 0) and drifts.
struct Odometry {
    double x = 0;
    double y = 0;
    double yaw = 0;  ///< not wrapped
    double speed = 0;
    double turn_rate = 0;
};

class Sensors {
public:
    explicit Sensors(SimrobContext* context) : context_(context), readings_(::Get_Sensors(context)) {}

    double time() const { return readings_->time; }
    std::size_t size() const { return readings_->count; }

    Reading operator[](const std::string& name) const { return Reading(simrob_reading(context_, name.c_str())); }
    /// In the order of SimrobRobot::sensors.
    Reading operator[](std::size_t index) const {
        if (index >= size()) throw std::out_of_range("there is no sensor " + std::to_string(index));
        return Reading(readings_->items[index]);
    }

    Odometry odometry() const {
        const Reading values = (*this)["odometry"];
        return {values[SIMROB_ODOMETRY_X], values[SIMROB_ODOMETRY_Y], values[SIMROB_ODOMETRY_YAW],
                values[SIMROB_ODOMETRY_SPEED], values[SIMROB_ODOMETRY_TURN_RATE]};
    }

private:
    SimrobContext* context_;
    const SimrobReadings* readings_;
};

class Robot {
public:
    explicit Robot(SimrobContext* context) : context_(context) {}

    const SimrobRobot& description() const { return *context_->robot; }
    bool steers() const { return (description().command_forms & SIMROB_STEER) != 0; }
    bool moves_sideways() const { return (description().command_forms & SIMROB_MOVE) != 0; }
    double width() const { return description().max_y - description().min_y; }
    std::uint64_t seed() const { return context_->seed; }
    double period() const { return context_->period; }
    SimrobContext* context() const { return context_; }

    // Parameters. One that is declared without a default may have no value.
    bool has(const char* name) const { return param(name).number_count > 0 || !text(name).empty(); }
    double number(const char* name) const { return numbers(name, 1)[0]; }
    double number_or(const char* name, double fallback) const { return has(name) ? number(name) : fallback; }
    bool flag(const char* name) const { return number(name) != 0; }
    std::string text(const char* name) const { return param(name).text; }
    Point point(const char* name) const {
        const double* xyz = numbers(name, 3);
        return {xyz[0], xyz[1], xyz[2]};
    }
    std::vector<Point> points(const char* name) const {
        const std::vector<double> all = numbers(name);
        std::vector<Point> list;
        for (std::size_t i = 0; i + 2 < all.size(); i += 3) {
            list.push_back({all[i], all[i + 1], all[i + 2]});
        }
        return list;
    }
    /// All that it holds, for a pose, places, numbers or a map.
    std::vector<double> numbers(const char* name) const {
        return {param(name).numbers, param(name).numbers + param(name).number_count};
    }
    /// Of a list of names, or of places.
    std::vector<std::string> names(const char* name) const {
        std::vector<std::string> lines(1);
        for (const char letter : text(name)) {
            if (letter == '\n')
                lines.emplace_back();
            else
                lines.back() += letter;
        }
        lines.pop_back();
        return lines;
    }
    /// Its rows, in the order written.
    std::vector<std::pair<std::string, std::vector<double>>> table(const char* name) const {
        std::vector<std::pair<std::string, std::vector<double>>> rows;
        const double* next = param(name).numbers;
        const double* const end = next + param(name).number_count;
        for (const std::string& row : names(name)) {
            if (next == end || !(*next >= 0 && *next < static_cast<double>(end - next))) {
                throw std::invalid_argument("the parameter '" + std::string(name) + "' is no table");
            }
            const double* const first = next + 1;
            next = first + static_cast<std::size_t>(*next);
            rows.emplace_back(row, std::vector<double>(first, next));
        }
        return rows;
    }

private:
    const SimrobParam& param(const char* name) const { return *simrob_param(context_, name); }

    const double* numbers(const char* name, std::uint32_t count) const {
        if (param(name).number_count == count) return param(name).numbers;
        throw std::invalid_argument("the parameter '" + std::string(name) + "' has no value of that type");
    }

    SimrobContext* context_;
};

struct Command {
    std::uint32_t form = 0;
    double speed = 0;
    double steer = 0;
    double turn_rate = 0;
    std::vector<double> wheel_speeds;
    std::vector<std::pair<std::string, std::vector<double>>> actuations = {};
    double left = 0;
};

/// Aims a servo or a joint, with a target for each of its axes. The drive keeps its last command.
template <typename... More>
Command aim(const std::string& servo, double angle, More... more) {
    return {0, 0, 0, 0, {}, {{servo, {angle, static_cast<double>(more)...}}}};
}

/// Sends a message once, to all radios in range. The drive keeps its last command.
inline Command broadcast(const std::string& radio, std::vector<double> message) {
    return {0, 0, 0, 0, {}, {{radio, std::move(message)}}};
}

/// Calls the nearest lift to a floor, of which the lowest is 0. The drive keeps its last command.
inline Command call_lift(const std::string& sensor, int floor) {
    return {0, 0, 0, 0, {}, {{sensor, {static_cast<double>(floor)}}}};
}

/// For a robot that steers like a car.
inline Command steer(double speed, double angle) {
    return {SIMROB_STEER, speed, angle, 0, {}};
}

/// For a robot with mecanum or omni wheels. All is in its own frame.
inline Command move(double forward, double left, double turn_rate) {
    return {SIMROB_MOVE, forward, 0, turn_rate, {}, {}, left};
}

/// For any wheeled robot but a car.
inline Command turn(double speed, double turn_rate) {
    return {SIMROB_TURN, speed, 0, turn_rate, {}};
}

/// In rad/s: the left and the right side of any wheeled robot but a car, or else each of its wheels.
template <typename... More>
Command wheels(double left, double right, More... more) {
    return {SIMROB_WHEELS, 0, 0, 0, {left, right, static_cast<double>(more)...}};
}

/// For any robot: drive along a circle of radius 1 / curvature, to the left if that is positive.
inline Command arc(const Robot& robot, double speed, double curvature) {
    if (robot.steers()) return steer(speed, std::atan(curvature * robot.description().wheelbase));
    return turn(speed, speed * curvature);
}

/// The robot's own, as it is now; the one in which it started; or the world's.
enum class Frame { robot, odometry, world };

/// Points for the window to draw.
struct Drawing {
    std::string name;
    std::vector<Point> points;
    bool joined = false;  ///< a path rather than loose points
    Frame frame = Frame::robot;
    const char* kind = nullptr;  ///< the next two functions set it
};

/// Each is x, y and yaw.
inline Drawing particles(std::vector<Point> poses, Frame frame = Frame::world) {
    return {"particles", std::move(poses), false, frame, "particles"};
}

/// Where something is with a chance of 95%, from its mean and its covariance.
inline Drawing ellipse(double x, double y, double xx, double xy, double yy, Frame frame = Frame::world) {
    return {"ellipse", {{x, y, 0}, {xx, xy, yy}}, false, frame, "ellipses"};
}

/// An occupancy grid.
struct ReportedGrid {
    int columns = 0;
    double cell_size = 0;
    Point origin = {};         ///< x, y and yaw of its lower left corner
    std::vector<float> cells;  ///< row by row from the bottom: the chance that each is occupied, or -1 if unknown
    Frame frame = Frame::world;
};

struct Report {
    std::string state;
    std::vector<std::pair<std::string, double>> values = {};
    std::vector<Drawing> drawings = {};
    std::optional<ReportedGrid> grid = {};  ///< it lasts until another replaces it
    /// The name of a value, and its unit for the window to show, as in {"gap", "m"}.
    std::vector<std::pair<std::string, std::string>> units = {};
};

struct Param {
    const char* name;
    const char* type;  ///< see SimrobParamSpec
    const char* default_value;
    const char* help;
};

namespace detail {

/// A list of C structs, in the form of the pointers that the interface takes.
template <typename Item>
class PointerList {
public:
    template <typename Sources, typename Convert>
    PointerList(const Sources& sources, Convert convert) {
        items_.reserve(sources.size());
        for (const auto& source : sources) {
            pointers_.push_back(&items_.emplace_back(convert(source)));
        }
    }
    PointerList(const PointerList&) = delete;
    PointerList& operator=(const PointerList&) = delete;
    ~PointerList() = default;

    std::uint32_t size() const { return static_cast<std::uint32_t>(pointers_.size()); }
    const Item* const* data() const { return pointers_.data(); }

private:
    std::vector<Item> items_;
    std::vector<const Item*> pointers_;
};

inline const char* name_of(Frame frame) {
    return frame == Frame::robot ? "robot" : frame == Frame::odometry ? "odometry" : "world";
}

inline SimrobGrid as_struct(const ReportedGrid& grid) {
    if (grid.columns <= 0 || grid.cells.size() % grid.columns != 0)
        throw std::invalid_argument("the grid's cells do not fill whole rows; check its `columns`");
    return {sizeof(SimrobGrid),
            static_cast<std::uint32_t>(grid.columns),
            static_cast<std::uint32_t>(grid.cells.size() / grid.columns),
            grid.cell_size,
            grid.origin[0],
            grid.origin[1],
            grid.origin[2],
            name_of(grid.frame),
            grid.cells.data()};
}

/// Runs `call`, and turns an exception into a controller error.
template <typename Call>
auto guarded(SimrobContext* context, Call call) noexcept -> decltype(call()) {
    try {
        return call();
    } catch (const std::exception& error) {
        simrob_fail(context, error.what());
    } catch (...) {
        simrob_fail(context, "it threw something that is not a std::exception");
    }
    return {};
}

template <typename Controller>
class Plugin {
public:
    explicit Plugin(const char* summary, const std::vector<Param>& params = {})
        : params_(params,
                  [](const Param& param) {
                      return SimrobParamSpec{sizeof(SimrobParamSpec), param.name, param.type, param.default_value,
                                             param.help};
                  }),
          entry_{SIMROB_ABI_VERSION,
                 sizeof(SimrobPlugin),
                 summary,
                 params_.size(),
                 params_.data(),
                 create,
                 step,
                 destroy} {}

    const SimrobPlugin* entry() const { return &entry_; }

private:
    /// The robot lives as long as the controller, which may keep a reference to it.
    struct Instance {
        explicit Instance(SimrobContext* context) : robot(context), controller(make(robot)) {}
        Robot robot;
        Controller controller;
    };

    static Controller make([[maybe_unused]] Robot& robot) {
        if constexpr (std::is_constructible_v<Controller, Robot&>) {
            return Controller(robot);
        } else {
            return Controller();
        }
    }

    static void* create(SimrobContext* context) {
        return guarded(context, [&] { return new Instance(context); });
    }

    static std::int32_t step(SimrobContext* context, void* state) {
        Instance& instance = *static_cast<Instance*>(state);
        return guarded(context, [&] { return static_cast<std::int32_t>(instance.controller.step(instance.robot)); });
    }

    static void destroy(void* state) { delete static_cast<Instance*>(state); }

    PointerList<SimrobParamSpec> params_;
    SimrobPlugin entry_;
};

}  // namespace detail

inline Sensors Get_Sensors(const Robot& robot) {
    return Sensors(robot.context());
}

/// Holds until the next command for the same drive or servo.
inline void Send_Command(const Robot& robot, const Command& command) {
    const detail::PointerList<SimrobActuation> actuations(command.actuations, [](const auto& actuation) {
        return SimrobActuation{sizeof(SimrobActuation), static_cast<std::uint32_t>(actuation.second.size()),
                               actuation.first.c_str(), actuation.second.data()};
    });
    ::Send_Command(robot.context(),
                   SimrobCommand{sizeof(SimrobCommand), command.form, command.speed, command.steer, command.turn_rate,
                                 static_cast<std::uint32_t>(command.wheel_speeds.size()), command.wheel_speeds.data(),
                                 actuations.size(), actuations.data(), command.left});
}

/// Optional: tells the window and the trace what the controller is thinking. The reports of one step add up.
inline void Send_Report(const Robot& robot, const Report& report) {
    const detail::PointerList<SimrobNamedValue> values(report.values, [&report](const auto& value) {
        SimrobNamedValue named{sizeof(SimrobNamedValue), value.first.c_str(), value.second, nullptr};
        for (const auto& [name, unit] : report.units) {
            if (name == value.first) named.unit = unit.c_str();
        }
        return named;
    });
    const detail::PointerList<SimrobDrawing> drawings(report.drawings, [](const Drawing& drawing) {
        return SimrobDrawing{sizeof(SimrobDrawing),
                             static_cast<std::uint32_t>(drawing.points.size()),
                             drawing.name.c_str(),
                             drawing.kind != nullptr ? drawing.kind
                             : drawing.joined        ? "path"
                                                     : "points",
                             reinterpret_cast<const double*>(drawing.points.data()),
                             detail::name_of(drawing.frame)};
    });
    const SimrobGrid grid = report.grid ? detail::as_struct(*report.grid) : SimrobGrid();
    const SimrobReport whole{
        sizeof(SimrobReport), report.state.c_str(),         values.size(), drawings.size(), values.data(),
        drawings.data(),      report.grid ? &grid : nullptr};
    ::Send_Report(robot.context(), &whole);
}

}  // namespace sdk1
}  // namespace simrob

/// Write once in a plugin, outside any namespace:
///     SIMROB_CONTROLLER(MyClass, "What it does", {{"speed", "speed", "0.5", "How fast it drives"}})
/// The list of simrob::Param may be left out.
#define SIMROB_CONTROLLER(Controller, ...)                                   \
    extern "C" const SimrobPlugin* simrob_plugin(void) {                     \
        static const simrob::detail::Plugin<Controller> plugin(__VA_ARGS__); \
        return plugin.entry();                                               \
    }
