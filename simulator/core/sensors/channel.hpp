// One sensor at work: it samples on its schedule, and delivers each sample after its latency.
#pragma once

#include <vector>

#include "core/model/schedule.hpp"
#include "core/sensors/flaws.hpp"

namespace simrob::host {

class Channel {
public:
    Channel(Polymorphic<Sensor> sensor, Flaws flaws, const Noise& noise);

    const std::string& name() const { return sensor_->spec.name; }

    void actuate(const View& view, std::span<const double> values) {
        if (!flaws_.is_dead(view.scene.time)) sensor_->actuate(view, values);
    }

    /// The first half of a step, for all sensors of all robots before the second half for any.
    void prepare(View& view);
    /// The second half. Returns whether it has replaced `reading`.
    bool deliver(View& view, Reading& reading);
    /// Before this time, neither half has anything to do.
    double idle_until() const {
        return sensor_->tracks_every_step || !in_transit_.empty() ? -infinity : schedule_.next();
    }
    void forget_motion() { sensor_->forget_motion(); }
    /// For a world that has been changed by hand: replaces the reading at once, unless it sums up the time since the
    /// last.
    void look_again(View& view, Reading& reading);

    /// Where the reading that was delivered last was taken.
    struct Origin {
        Pose pose;
        std::optional<Vec3> echo;
    };
    const Origin& origin() const { return origin_; }

private:
    struct Sample {
        std::vector<double> values;
        double time = 0;
        Origin origin;
        std::shared_ptr<const std::string> image;
    };

    void mount(View& view) const { view.pose = view.vehicle.link_pose(sensor_->spec.link) * flaws_.true_pose(); }
    void take_sample(View& view);
    void hand_over_oldest(Reading& reading);

    Polymorphic<Sensor> sensor_;
    Flaws flaws_;
    Noise noise_;
    Schedule schedule_;
    bool is_due_ = false;
    Origin origin_;
    std::vector<Sample> in_transit_;
    std::vector<double> spare_values_;  ///< those of the reading before last, whose memory is used again
};

}  // namespace simrob::host
