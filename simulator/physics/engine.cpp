#include "physics/engine.hpp"

#include <array>
#include "physics/free_spot.hpp"

namespace simrob {

std::unique_ptr<Engine> make_engine(Arena& arena, ThreadTeam& team, EngineStart start) {
    struct EngineKind {
        std::string_view name;
        std::unique_ptr<Engine> (*make)(Arena&, ThreadTeam&, EngineStart);
    };
    static constexpr auto kinds = std::to_array<EngineKind>({
        {"ode", make_ode_engine},
        {"kinematic", make_kinematic_engine},
    });
    if (start == EngineStart::new_run) move_to_free_spots(arena);
    return find_kind(kinds, arena.scenario.engine, "engine").make(arena, team, start);
}

}  // namespace simrob
