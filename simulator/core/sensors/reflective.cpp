// An infrared lamp beside a phototransistor: it reads how much light comes back, from 0 to 1.
#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>
#include <numeric>

#include "core/model/image.hpp"
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Reflective final : public Sensor {
public:
    explicit Reflective(Fields& fields)
        : near_(fields.number("near", rule::length.between(1e-4, 100), 0.01)),
          falloff_(fields.number("falloff", rule::number.between(0.5, 10), 2)),
          threshold_(fields.number("threshold", rule::number.between(0, 10), 0)),
          sees_self_(fields.flag("sees_self", true)) {
        constexpr double faintest = 1e-3;
        reach_ = std::min(near_ / std::pow(faintest, 1 / falloff_), 1e4);
        spec.field_of_view = fields.number("cone", rule::angle.between(0, 120 * degree), 40 * degree);
        spec.sigma = fields.number("sigma", rule::share, 0);
        spec.properties = {{"near", near_}, {"falloff", falloff_}};
        if (threshold_ > 0) spec.properties.push_back({"threshold", threshold_});
        rays_ = fill_cone(spec.field_of_view / 2, 3);
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        view.look_around(reach_, sees_self_);
        find_strokes(view);
        double sum = 0;
        for (const Vec3& ray : rays_) {
            sum += brightness(view, view.pose.rotation * ray);
        }
        values[0] = (view.is_buried(0) ? 1 : std::max(sum / static_cast<double>(rays_.size()) - threshold_, 0.0)) +
                    noise.draw(spec.sigma);
        confine(values);
    }

    void confine(std::span<double> values) const override { values[0] = std::clamp(values[0], 0.0, 1.0); }

private:
    /// A straight piece of a painted line.
    struct Stroke {
        const PaintedLine* line;
        std::size_t start;

        Vec3 offset_from(const Vec3& point) const {
            return closest_on_segment(line->points[start], line->points[start + 1], point) - point;
        }
    };

    void find_strokes(const View& view) {
        strokes_.clear();
        for (const PaintedLine& line : view.scene.world_state.scenario().world.lines) {
            for (Stroke stroke{&line, 0}; stroke.start + 1 < line.points.size(); ++stroke.start) {
                if (stroke.offset_from(view.pose.position).norm() < reach_ + line.width) strokes_.push_back(stroke);
            }
        }
    }

    double reflectance_at(const View& view, const Hit& hit, const Vec3& point) const {
        constexpr double paint_depth = 5e-3;  // m; a line marks the floors that are this near to its own height
        for (const Stroke& stroke : boost::adaptors::reverse(strokes_)) {
            const Vec3 offset = stroke.offset_from(point);
            if (offset.head<2>().norm() <= stroke.line->width / 2 && std::abs(offset.z()) <= paint_depth &&
                std::abs(hit.normal.z()) > 0.5) {
                return stroke.line->reflectance;
            }
        }
        const Surface& surface = view.geometry.surface(hit.owner, hit.part);
        if (!surface.texture) return surface.reflectance;
        const MeshPart& part = view.scene.world_state.scenario().world.objects[hit.owner].geom.mesh->parts[hit.part];
        const Vec2 uv = texture_point(part, hit);
        const std::array<double, 3> colour = surface.texture->colour_at(uv.x(), uv.y());
        return std::clamp(std::inner_product(colour.begin(), colour.end(), surface.tint->begin(), 0.0) / 3, 0.0, 1.0);
    }

    /// Lambert's law, along one ray.
    double brightness(const View& view, const Vec3& direction) const {
        Hit hit = view.shine(direction, reach_);
        if (hit.distance == infinity) return 0;
        const std::vector<Object>& objects = view.scene.world_state.scenario().world.objects;
        if (hit.owner < objects.size() && !objects[hit.owner].moves()) {
            const Hits flush = view.geometry.objects().hits_at(view.pose.position, direction, hit.distance, Ray::light);
            if (!flush.empty()) hit = flush.back();
        }
        return reflectance_at(view, hit, view.pose.position + hit.distance * direction) *
               std::abs(hit.normal.dot(direction)) * std::pow(near_ / std::max(hit.distance, near_ / 100), falloff_);
    }

    double near_;  ///< a white surface just saturates it at this distance
    double falloff_;
    double threshold_;  ///< the light that it takes before the output rises from 0
    bool sees_self_;
    double reach_ = 0;
    std::vector<Vec3> rays_;
    std::vector<Stroke> strokes_;  ///< those within reach
};

const Registered<Reflective> reflective_kind("reflective", "The brightness of the floor, for following lines");

}  // namespace
}  // namespace simrob::host
