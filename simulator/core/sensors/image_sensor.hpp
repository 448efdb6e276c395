// What cameras and depth cameras share: a lens, and the keys that describe it.
#pragma once

#include "core/rendering/rendering.hpp"
#include "core/sensors/sensor.hpp"

namespace simrob::host {

class ImageSensor : public Sensor {
public:
    void sample(View& /*view*/, Noise& /*noise*/, std::vector<double>& /*values*/) final {}

protected:
    ImageSensor(Fields& fields, std::size_t channels, bool is_float);

    /// `now` gets the poses, and must outlive the result.
    Shot shot_from(const View& view, Snapshot& now) const;

private:
    std::shared_ptr<const Lens> lens_;
    bool sees_self_;
};

}  // namespace simrob::host
