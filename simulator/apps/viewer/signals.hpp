// The numbers of one robot that can be read and plotted, and their recent past.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host::viewer {

struct Signal {
    std::string group;  ///< "Readings", "Reported", ...; or the name of a sensor that has many values
    std::string name;   ///< as a column of the trace
    std::function<double(const RobotSnapshot&)> value;  ///< NaN when it has none
    std::string unit = {};                              ///< none for a count or a share
    bool is_one_of_many = false;
};

/// Empty if it has none.
std::string_view unit_of(const SensorSpec& sensor, std::size_t value);

/// Those of one group stand together.
std::vector<Signal> signals_of(const RobotModel& model, const RobotSnapshot& robot);

class Plots {
public:
    static constexpr double span = 20;  ///< seconds

    struct Sample {
        double time = 0;
        RobotSnapshot robot;
    };

    void add(double time, const RobotSnapshot& robot);
    void forget_past() { past_.clear(); }
    const std::deque<Sample>& past() const { return past_; }

    /// Beyond four, the oldest gives way.
    void toggle(const std::string& name);
    bool shows(const std::string& name) const;
    const std::vector<std::string>& shown() const { return shown_; }

private:
    std::deque<Sample> past_;
    std::vector<std::string> shown_;
};

}  // namespace simrob::host::viewer
