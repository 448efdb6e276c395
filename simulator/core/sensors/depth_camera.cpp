// A depth camera: the distance of each pixel along the axis, in metres.
#include <algorithm>

#include "core/sensors/image_sensor.hpp"

namespace simrob::host {
namespace {

class DepthCamera final : public ImageSensor {
public:
    explicit DepthCamera(Fields& fields)
        : ImageSensor(fields, 1, true),
          relative_sigma_(fields.number("relative_sigma", rule::share, 0)),
          square_sigma_(fields.number("square_sigma", rule::share, 0)),
          dropout_(fields.number("dropout", rule::share, 0)) {
        measurands = {{"depth", Dimension::length}};
        if (const Value* range = fields.optional("range")) range_ = read_interval(*range, rule::length.between(0, 1e4));
        spec.sigma = fields.number("sigma", rule::length.at_least(0), 0);
        spec.properties.insert(spec.properties.end(), {{"least_range", range_.first},
                                                       {"greatest_range", range_.second},
                                                       {"relative_sigma", relative_sigma_},
                                                       {"square_sigma", square_sigma_}});
    }

    void sample_image(View& view, Noise& noise, std::span<float> depths) override {
        Snapshot now;
        Shot shot = shot_from(view, now);
        const auto [least, greatest] = range_;
        shot.farthest = greatest;
        render_depths(shot, depths);
        view.look_around(0.2, false);
        if (view.is_buried()) std::ranges::fill(depths, 0);

        thread_local std::vector<float> errors;
        errors.resize(depths.size());
        noise.draw_many(1, errors);
        for (std::size_t i = 0; i < depths.size(); ++i) {
            const double depth = depths[i];
            const bool drops_out = noise.happens(dropout_);
            if (depth < least || depth == 0) {
                depths[i] = -HUGE_VALF;
            } else if (depth < infinity) {
                const double sigma = std::max({spec.sigma, relative_sigma_ * depth, square_sigma_ * depth * depth});
                depths[i] =
                    drops_out ? NAN : static_cast<float>(std::clamp(depth + sigma * errors[i], least, greatest));
            }
        }
    }

private:
    double relative_sigma_;
    double square_sigma_;  ///< in 1 / m
    double dropout_;
    std::pair<double, double> range_{0.1, 10};
};

const Registered<DepthCamera> depth_camera_kind("depth_camera", "An image in which each pixel is a distance");

}  // namespace
}  // namespace simrob::host
