// The road signs and traffic lights that face the sensor, as a recogniser of pictures would list them.
#include "core/sensors/spotter.hpp"

namespace simrob::host {
namespace {

class SignSensor final : public Spotter {
public:
    explicit SignSensor(Fields& fields) : Spotter(fields, {"sign", "number"}, 120 * degree) {}

private:
    std::vector<Thing> find_things(const View& view) override {
        constexpr double least_facing = 0.26;  // cos 75 deg
        const WorldState& world_state = view.scene.world_state;
        const World& world = world_state.scenario().world;
        std::optional<PopulationState> population;
        std::vector<Thing> things;
        for (EntityId id = 0; id < world.objects.size(); ++id) {
            const Object& object = world.objects[id];
            if (!object.sign) continue;
            const Pose& pose = world_state.pose_of_object(id);
            const Vec3 centre(0, 0, RoadSign::face_height * object.geom.mesh_scale.z());
            const Vec2 to_sensor = pose.to_local(view.pose.position).head<2>();
            if (to_sensor.x() <= least_facing * to_sensor.norm()) continue;
            if (!population && object.sign->smart_object) population = view.scene.population_state();
            const RoadSign::Meaning shown =
                object.sign->shown_at(view.scene.time, world.population, population.value_or(PopulationState()));
            if (shown != RoadSign::Meaning::dark)
                things.push_back({id, pose.to_parent(centre), {static_cast<double>(shown), 1.0 * object.sign->number}});
        }
        return things;
    }
};

const Registered<SignSensor> sign_kind("signs",
                                       "Each road sign and traffic light in sight, with its range and bearing");

}  // namespace
}  // namespace simrob::host
