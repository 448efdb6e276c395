#include "core/sensors/channel.hpp"

#include <fmt/format.h>

#include <utility>

namespace simrob::host {

Channel::Channel(Polymorphic<Sensor> sensor, Flaws flaws, const Noise& noise)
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

bool Channel::deliver(View& view, Reading& reading) {
    if (is_due_) take_sample(view);
    if (in_transit_.empty()) return false;
    if (reading.count > 0 && in_transit_.front().time + flaws_.latency() > view.scene.time + time_tolerance)
        return false;
    hand_over_oldest(reading);
    return true;
}

void Channel::look_again(View& view, Reading& reading) {
    if (sensor_->tracks_every_step || sensor_->actuator) return;
    in_transit_.clear();
    take_sample(view);
    hand_over_oldest(reading);
}

void Channel::take_sample(View& view) {
    mount(view);
    Sample& sample = in_transit_.emplace_back(Sample{std::move(spare_values_), view.scene.time});
    if (const ImageFormat& format = sensor_->spec.image; format.width > 0) {
        thread_local std::vector<float> numbers;
        numbers.resize(format.number_count());
        sensor_->sample_image(view, noise_, numbers);
        sample.image = flaws_.apply(format, sample.time, numbers);
        sample.origin = {view.pose};
        return;
    }
    sample.values.resize(sensor_->spec.value_count);
    sensor_->echo.reset();
    sensor_->sample(view, noise_, sample.values);
    if (const SensorSpec& spec = sensor_->spec;
        sample.values.size() > spec.value_count || (sample.values.size() < spec.value_count && !spec.lists_records)) {
        throw InputError(
            {},
            fmt::format("the sensor '{}' gave a reading of length {}, but declared the length {}; fix the kind '{}'",
                        spec.name, sample.values.size(), spec.value_count, spec.kind));
    }
    flaws_.apply(*sensor_, sample.time, sample.values);
    sample.origin = {view.pose, sensor_->echo};
}

void Channel::hand_over_oldest(Reading& reading) {
    Sample& oldest = in_transit_.front();
    spare_values_ = std::exchange(reading.values, std::move(oldest.values));
    reading.image = std::move(oldest.image);
    reading.time = oldest.time;
    ++reading.count;
    origin_ = oldest.origin;
    in_transit_.erase(in_transit_.begin());
}

}  // namespace simrob::host
