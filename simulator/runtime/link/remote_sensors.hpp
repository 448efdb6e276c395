// Turns a device's samples into a robot's readings, with odometry, on the host's clock.
#pragma once

#include <map>

#include "core/sensors/odometry.hpp"
#include "runtime/link/frames.hpp"
#include "runtime/link/handshake.hpp"

namespace simrob::host {

/// Relates a device's time stamps to the host's clock, by the frames that came quickest.
class DeviceClock {
public:
    /// Each reads the stamp that is next in the frame. Only a STATUS sets the clock, since its stamp is of its sending.
    void read_status(SimrobFrame& frame, Micros now);
    Micros read_sample(SimrobFrame& frame, Micros now);

    bool is_known() const { return newest_.has_value(); }
    Micros to_host(Micros stamp) const { return stamp + offset_; }
    Micros to_device(Micros time) const { return time - offset_; }
    /// The newest stamp so far.
    Micros newest() const { return newest_.value_or(Micros()); }

    double drift = 0.01;  ///< the most that the two clocks' rates differ by; an Uno's resonator is off by up to 0.5%

private:
    std::optional<Micros> newest_;
    Micros offset_{};
    Micros read_at_{};
};

class RemoteSensors {
public:
    /// `numbers` are the device's for `parts_of(robot)`. `robot` and `drive` must outlive this.
    RemoteSensors(const RobotModel& robot, const Drive& drive, const std::vector<std::uint8_t>& numbers, Micros now);

    /// The rest of a SAMPLE. Returns what is wrong with it, or "".
    std::string take(SimrobFrame frame, Micros stamp, Micros now);

    bool has_heard_all() const;
    /// Names a sensor that has been silent for four periods and the allowance, or is "".
    std::string find_stale(Micros now, Micros allowance) const;

    /// Their times are the device's.
    const std::vector<Reading>& readings() const { return readings_; }

private:
    struct Source {
        Part part;
        std::optional<std::size_t> reading;  ///< none if it only serves odometry
        bool moves_odometry = false;
        bool may_be_shorter = false;
        Micros patience;
        Micros heard_at;
        Micros newest_stamp = Micros::min();
    };

    void update_odometry(const Source& source, const std::vector<double>& values, double time);

    const RobotModel& robot_;
    std::map<std::uint8_t, Source> sources_;
    std::vector<Reading> readings_;
    Odometry odometry_;
    double servo_angle_ = 0;
};

}  // namespace simrob::host
