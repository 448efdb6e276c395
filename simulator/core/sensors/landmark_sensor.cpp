// The id, range and bearing of each landmark in sight, nearest first, measured in the sensor's xy plane.
#include <algorithm>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class LandmarkSensor final : public Sensor {
public:
    explicit LandmarkSensor(Fields& fields)
        : bearing_sigma_(fields.number("bearing_sigma", rule::angle.between(0, pi), 0)),
          dropout_(fields.number("dropout", rule::share, 0)),
          sees_through_(fields.flag("sees_through", false)) {
        set_record({{.name = "id", .is_label = true}, {"range", Dimension::length}, {"bearing", Dimension::angle}},
                   fields.whole_number("most", rule::number.between(1, 1000), 8));
        if (const Value* range = fields.optional("range")) range_ = read_interval(*range, rule::length.between(0, 1e4));
        spec.field_of_view = fields.number("fov", rule::angle.between(0, 360.3 * degree), 2 * pi);
        spec.sigma = fields.number("sigma", rule::length.at_least(0), 0);
        spec.properties = {
            {"least_range", range_.first}, {"greatest_range", range_.second}, {"bearing_sigma", bearing_sigma_}};
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        if (listed_revision_ != view.scene.world_state.revision) list_landmarks(view);
        view.look_around(range_.second, false);
        std::vector<Sighting> seen;
        for (const Landmark& landmark : landmarks_) {
            const Vec3 centre = landmark.body
                                    ? view.scene.world_state.body(*landmark.body).pose.to_parent(landmark.centre)
                                    : landmark.centre;
            const Vec3 local = view.pose.to_local(centre);
            const Sighting sighting{landmark.id, local.head<2>().norm(), std::atan2(local.y(), local.x())};
            if (sighting.range >= range_.first - edge_tolerance && sighting.range <= range_.second + edge_tolerance &&
                std::abs(sighting.bearing) <= spec.field_of_view / 2 + parallel_sine &&
                !is_hidden(view, centre, landmark.owner)) {
                seen.push_back(sighting);
            }
        }
        std::ranges::stable_sort(seen, {}, &Sighting::range);

        values.clear();
        for (const auto& [id, range, bearing] : seen) {
            if (values.size() == spec.value_count || noise.happens(dropout_)) continue;
            values.insert(values.end(), {static_cast<double>(id), range + noise.draw(spec.sigma),
                                         bearing + noise.draw(bearing_sigma_)});
        }
        confine(values);
    }

    void confine(std::span<double> values) const override {
        for (std::size_t i = 0; i < values.size(); i += 3) {
            values[i + 1] = std::max(values[i + 1], 0.0);
            values[i + 2] = wrap_angle(values[i + 2]);
        }
    }

private:
    struct Landmark {
        int id;
        EntityId owner;
        std::optional<std::size_t> body;  ///< as WorldState::body, if the owner moves
        Vec3 centre;                      ///< in that body's frame, or else in the world's
    };

    struct Sighting {
        int id;
        double range;
        double bearing;
    };

    void list_landmarks(const View& view) {
        const WorldState& world_state = view.scene.world_state;
        listed_revision_ = world_state.revision;
        landmarks_.clear();
        const std::vector<Object>& objects = world_state.scenario().world.objects;
        for (EntityId id = 0; id < objects.size(); ++id) {
            const Object& object = objects[id];
            if (!object.landmark) continue;
            const Vec3 centre = object.geom.envelope().pose.position;
            if (object.moves()) {
                const auto body = std::ranges::lower_bound(world_state.objects, id, {}, &MovingBody::id);
                landmarks_.push_back({*object.landmark, id, body - world_state.objects.begin(), centre});
            } else {
                landmarks_.push_back({*object.landmark, id, std::nullopt, object.geom.pose.to_parent(centre)});
            }
        }
        for (std::size_t i = 0; i < world_state.vehicles.size(); ++i) {
            const Vehicle& robot = world_state.vehicles[i];
            const std::optional<int>& id = world_state.scenario().robots[i].landmark;
            if (!id || &robot == &view.vehicle) continue;
            landmarks_.push_back(
                {*id, robot.id, world_state.objects.size() + i, {0, 0, robot.hull.front().pose.position.z()}});
        }
    }

    bool is_hidden(const View& view, const Vec3& centre, EntityId owner) const {
        const Vec3 towards = centre - view.pose.position;
        if (sees_through_ || towards.norm() == 0) return false;
        const Hit hit = view.shine(towards.normalized(), towards.norm());
        return hit.distance < infinity && hit.owner != owner;
    }

    double bearing_sigma_;
    double dropout_;
    bool sees_through_;
    std::pair<double, double> range_{0, 10};
    std::vector<Landmark> landmarks_;
    std::optional<std::size_t> listed_revision_;
};

const Registered<LandmarkSensor> landmark_kind("landmark", "The id, range and bearing of each landmark in sight");

}  // namespace
}  // namespace simrob::host
