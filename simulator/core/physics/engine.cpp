#include "core/physics/engine.hpp"

#include <array>
#include "core/physics/free_spot.hpp"

namespace simrob::host {

std::unique_ptr<Engine> make_engine(WorldState& world_state, ThreadTeam& team, EngineStart start) {
    struct EngineKind {
        std::string_view name;
        std::unique_ptr<Engine> (*make)(WorldState&, ThreadTeam&, EngineStart);
    };
    static constexpr auto kinds = std::to_array<EngineKind>({
        {"ode", make_ode_engine},
        {"kinematic", make_kinematic_engine},
    });
    if (start == EngineStart::new_run) move_to_free_spots(world_state);
    return find_kind(kinds, world_state.scenario.engine, "engine").make(world_state, team, start);
}

}  // namespace simrob::host
