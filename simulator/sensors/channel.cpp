#include "sensors/channel.hpp"

#include <utility>

namespace simrob {

Channel::Channel(std::unique_ptr<Sensor> sensor, Flaws flaws, const Noise& noise)
    : sensor_(std::move(sensor)),
      flaws_(std::move(flaws)),
      noise_(noise),
      schedule_(sensor_->spec.rate, sensor_->spec.phase) {}

void Channel::prepare(View& view) {
    is_due_ = schedule_.take_due(view.scene.time);
    if (!is_due_ && !sensor_->tracks_every_step) return;
    mount(view);
    if (sensor_->tracks_every_step) sensor_->track(view);
    // A sensor with a phase took its first sample on its own, while the robot stood waiting.
    if (is_due_ && (view.scene.time > 0 || sensor_->spec.phase == 0)) sensor_->emit(view);
}

bool Channel::deliver(View& view, Reading& reading, Pose& sampled_from) {
    const double now = view.scene.time;
    if (is_due_) {
        mount(view);
        std::vector<double>& values = in_transit_.emplace_back(Sample{std::move(spare_values_), now, view.pose}).values;
        values.resize(sensor_->spec.value_count);
        sensor_->sample(view, noise_, values);
        flaws_.apply(*sensor_, now, values);
    }
    if (in_transit_.empty()) return false;
    Sample& oldest = in_transit_.front();
    if (reading.count > 0 && oldest.time + flaws_.latency() > now + time_tolerance) return false;

    spare_values_ = std::exchange(reading.values, std::move(oldest.values));
    reading.time = oldest.time;
    ++reading.count;
    sampled_from = oldest.from;
    in_transit_.pop_front();
    return true;
}

}  // namespace simrob
