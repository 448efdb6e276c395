// What any sensor may suffer from: a crooked mount, bias, a coarse resolution, latency and scheduled faults.
#pragma once

#include <vector>

#include "core/sensors/sensor.hpp"

namespace simrob::host {

class Flaws {
public:
    /// None.
    explicit Flaws(const Sensor& sensor) : true_pose_(sensor.spec.pose) {}
    /// Reads `mount_error`, `bias`, `resolution`, `latency` and `faults`.
    /// A controller is told only the resolution and the latency.
    Flaws(Fields& fields, Sensor& sensor);

    /// Where the sensor really is on its link.
    const Pose& true_pose() const { return true_pose_; }
    double latency() const { return latency_; }
    bool is_dead(double time) const;

    /// Call for each sample, in order.
    void apply(const Sensor& sensor, double time, std::vector<double>& values);
    /// The same for an image. It gives the bytes to deliver.
    std::shared_ptr<const std::string> apply(const ImageFormat& format, double time, std::span<float> numbers);

private:
    struct Fault {
        bool is_dead = false;  ///< otherwise stuck
        double from = 0;
        double until = 0;
    };

    static Fault read_fault(const Value& description);
    /// Of those that overlap, the one that began last.
    const Fault* fault_at(double time) const;
    void distort(const Sensor& sensor, std::vector<double>& values) const;

    Pose true_pose_;
    // One for each measurand, or none.
    std::vector<double> bias_;
    std::vector<double> resolution_;
    double latency_ = 0;
    std::vector<Fault> faults_;
    std::optional<std::vector<double>> last_sound_;  ///< what a stuck sensor repeats
    std::shared_ptr<const std::string> last_image_;
};

}  // namespace simrob::host
