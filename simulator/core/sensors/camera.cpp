// A colour camera: red, green and blue from 0 to 255.
#include "core/sensors/image_sensor.hpp"

namespace simrob::host {
namespace {

class Camera final : public ImageSensor {
public:
    explicit Camera(Fields& fields)
        : ImageSensor(fields, 3, false), exposure_(fields.number("exposure", rule::number.between(1e-3, 1e3), 1)) {
        spec.sigma = fields.number("sigma", rule::number.between(0, UINT8_MAX), 0);
    }

    void sample_image(View& view, Noise& noise, std::span<float> levels) override {
        Snapshot now;
        Shot shot = shot_from(view, now);
        shot.exposure = static_cast<float>(exposure_);
        thread_local std::vector<float> colours;
        colours.resize(levels.size());
        render_colours(shot, colours);
        noise.draw_many(spec.sigma, levels);
        for (std::size_t i = 0; i < levels.size(); ++i) {
            levels[i] += UINT8_MAX * colours[i];
        }
    }

private:
    double exposure_;
};

const Registered<Camera> camera_kind("camera", "A colour image");

}  // namespace
}  // namespace simrob::host
