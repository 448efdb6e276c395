#include "core/physics/engine.hpp"

#include <array>
#include "core/physics/free_spot.hpp"

namespace simrob::host {

namespace {

struct EngineKind {
    std::string_view name;
    decltype(&place_robots) place;
    decltype(&make_engine) make;
};

const EngineKind& engine_of(const Scenario& scenario) {
    static constexpr auto kinds = std::to_array<EngineKind>({
        {"ode", place_for_ode, make_ode_engine},
        {"kinematic", place_for_kinematic, make_kinematic_engine},
    });
    return find_kind(kinds, scenario.engine, "engine");
}

}  // namespace

void place_robots(WorldState& world_state) {
    move_to_free_spots(world_state);
    engine_of(world_state.scenario()).place(world_state);
}

std::unique_ptr<Engine> make_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads) {
    return engine_of(world_state.scenario()).make(world_state, people, threads);
}

}  // namespace simrob::host
