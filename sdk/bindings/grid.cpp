// simrob.parts.grid
#include "binding.hpp"

namespace simrob::bindings {
namespace {

Result find_distances(const Call& call) {
    const DistanceField field = distances_to_walls(call.map());
    return {field.values.begin(), field.values.end()};
}

Result interpolate_all(const Call& call) {
    const DistanceField field = call.distances();
    const Numbers points = call.arguments.at(2);
    Result distances(points.size() / 2);
    for (std::size_t i = 0; i < distances.size(); ++i) {
        distances[i] = interpolate(field, {points[2 * i], points[2 * i + 1]});
    }
    return distances;
}

Result cast_rays(const Call& call) {
    const DistanceField field = call.distances();
    const Numbers rays = call.arguments.at(2);
    Result ranges(rays.size() / 3);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const Pose ray = pose_from(rays.subspan(3 * i));
        ranges[i] = cast_ray(field, ray.at, ray.ahead, call.arguments.at(3)[0]);
    }
    return ranges;
}

}  // namespace

const Functions& functions() {
    static const Functions all{
        {"distances_to_walls", find_distances}, {"interpolate", interpolate_all}, {"cast_rays", cast_rays}};
    return all;
}

}  // namespace simrob::bindings
