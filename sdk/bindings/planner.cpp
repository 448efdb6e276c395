// simrob.parts.planner
#include <simrob/navigation/a_star.hpp>
#include <simrob/navigation/pose_planner.hpp>

#include "binding.hpp"

namespace simrob::bindings {
namespace {

struct PlannerObject : Object {
    PlannerObject(const Call& call, const Footprint& body)
        : planner(body, Obstacles(outline_of(call.map(), body.width() / 80)), pose_from(call.arguments.at(3)),
                  pose_from(call.arguments.at(4))) {}

    PosePlanner planner;
};

Result find_smooth_way(const Call& call) {
    const DistanceField walls = distances_to_walls(call.map());
    const Toll toll{Footprint(robot_from(call.arguments.at(2)))};
    const Vec start{call.arguments.at(3)[0], call.arguments[3][1]};
    const Vec goal{call.arguments.at(4)[0], call.arguments[4][1]};
    if (!walls.contains(walls.cell_at(start)) || !walls.contains(walls.cell_at(goal))) return {};
    if ((goal - start).norm() < walls.cell_size && walls[walls.cell_at(goal)] > 0)
        return {start.x, start.y, goal.x, goal.y};
    const Path way = find_way(start, goal, walls, toll, {});
    return way.is_empty() ? Result() : flattened(smoothed(way, walls, toll).points());
}

Result make_pose_planner(const Call& call) {
    *call.handle = new PlannerObject(call, Footprint(robot_from(call.arguments.at(2))));
    return {};
}

Result search(const Call& call) {
    return {static_cast<double>(call.self<PlannerObject>().planner.search())};
}

Result list_arcs(const Call& call) {
    Result numbers;
    for (const Arc& arc : call.self<PlannerObject>().planner.path()) {
        numbers.insert(numbers.end(), {arc.distance, arc.turn});
    }
    return numbers;
}

}  // namespace

const Functions& functions() {
    static const Functions all{{"find_way", find_smooth_way},
                               {"make_pose_planner", make_pose_planner},
                               {"search", search},
                               {"arcs", list_arcs}};
    return all;
}

}  // namespace simrob::bindings
