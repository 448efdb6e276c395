// The id, range and bearing of each landmark in sight, nearest first, measured in the sensor's xy plane.
#include <algorithm>

#include "core/sensors/spotter.hpp"

namespace simrob::host {
namespace {

class LandmarkSensor final : public Spotter {
public:
    explicit LandmarkSensor(Fields& fields) : Spotter(fields, {"id"}, 2 * pi) {}

private:
    struct Landmark {
        int id;
        EntityId owner;
        std::optional<std::size_t> body;  ///< as WorldState::body, if the owner moves
        Vec3 centre;                      ///< in that body's frame, or else in the world's
    };

    std::vector<Thing> find_things(const View& view) override {
        const WorldState& world_state = view.scene.world_state;
        if (listed_revision_ != world_state.revision) list_landmarks(view);
        std::vector<Thing> things;
        things.reserve(landmarks_.size());
        for (const auto& [id, owner, body, centre] : landmarks_) {
            things.push_back({owner, body ? world_state.body(*body).pose.to_parent(centre) : centre, {1.0 * id}});
        }
        return things;
    }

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

    std::vector<Landmark> landmarks_;
    std::optional<std::size_t> listed_revision_;
};

const Registered<LandmarkSensor> landmark_kind("landmark", "The id, range and bearing of each landmark in sight");

}  // namespace
}  // namespace simrob::host
