// A sensor kind with a memory: a slow gas sensor. The concentration halves every `half_distance` from a source.
#include <simrob/kinds.hpp>

using namespace simrob::host;

namespace {

class GasSensor final : public Sensor {
public:
    explicit GasSensor(Fields& fields)
        : source_(read_point(fields.required("source"))),
          half_distance_(fields.number("half_distance", rule::length.positive(), 1)),
          response_time_(fields.number("response_time", rule::time.positive(), 2)) {
        measurands = {{"concentration"}};
        spec.sigma = fields.number("sigma", rule::share, 0);
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        const double around = std::exp2(-(view.pose.position - source_).norm() / half_distance_);
        const double elapsed = view.scene.time - std::exchange(last_time_, view.scene.time);
        inside_ += (around - inside_) * (1 - std::exp(-elapsed / response_time_));
        values[0] = inside_ + noise.draw(spec.sigma);
    }

private:
    Vec3 source_;
    double half_distance_;
    double response_time_;
    double inside_ = 0;
    double last_time_ = 0;
};

const Registered<GasSensor> gas_kind("gas", "The concentration of a gas, with a lag");

}  // namespace
