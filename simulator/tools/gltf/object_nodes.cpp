#include "tools/gltf/object_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/rendering/appearance.hpp"

namespace simrob::host::gltf {
namespace {

/// In the object's frame.
std::vector<Geom> drawn_geoms(const Object& object) {
    if (object.looks) return *object.looks;
    Geom geom = object.geom;
    geom.pose = {};
    return {geom};
}

Style style_of(const Object& object) {
    return {.fallback = default_colour(object), .glass = object.looks ? std::vector<bool>() : glass_parts(object)};
}

bool is_traffic_light(const Object& object) {
    return object.sign && object.sign->is_traffic_light();
}

}  // namespace

void ObjectNodes::follow(const World& world, const Snapshot& now) {
    std::set<NodeId> present;
    std::vector<NodeId> nodes;
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        const Object& object = world.objects[i];
        Key key = key_of(object);
        const auto [first, last] = known_.equal_range(key);
        auto entry = std::find_if(first, last, [&](const auto& known) { return !present.contains(known.second); });
        if (entry == last) entry = known_.emplace(std::move(key), add(object, now.objects[i]));
        const NodeId node = entry->second;
        present.insert(node);
        nodes.push_back(node);
        scene_.show(node, true);
        if (!object.moves()) scene_.move(node, now.objects[i], Transition::cut);
    }
    for (const NodeId node : std::exchange(nodes_, std::move(nodes))) {
        scene_.show(node, present.contains(node));
    }
}

ObjectNodes::Key ObjectNodes::key_of(const Object& object) {
    const std::vector<Geom> geoms = drawn_geoms(object);
    std::vector<std::optional<std::size_t>> meshes(geoms.size());
    std::ranges::transform(geoms, meshes.begin(),
                           [&](const Geom& geom) { return models_.mesh_for(geom, style_of(object)); });
    return {object.name, std::move(meshes), numbers_of(geoms)};
}

NodeId ObjectNodes::add(const Object& object, const Pose& pose) {
    if (!object.looks && !is_traffic_light(object)) {
        Geom geom = object.geom;
        geom.pose = pose;
        return models_.add({.name = object.name}, geom, style_of(object));
    }
    const NodeId group = scene_.add({.name = object.name, .pose = pose});
    const std::vector<Geom> geoms = drawn_geoms(object);
    for (std::size_t i = 0; i < geoms.size(); ++i) {
        models_.add({fmt::format("{}/{}", object.name, i), group}, geoms[i], style_of(object));
    }
    return group;
}

void ObjectNodes::update(const World& world, const Snapshot& now, Transition transition) {
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (world.objects[i].moves()) scene_.move(nodes_[i], now.objects[i], transition);
    }
    switch_traffic_lights(world, now);
    for (std::size_t i = 0; i < now.population.smart_objects.size(); ++i) {
        const SmartObject& smart_object = world.population.smart_objects[i];
        const std::size_t state = now.population.smart_objects[i];
        switch_to(smart_lights_[i], state, {smart_object.name + "/" + smart_object.states[state].name},
                  light_of(smart_object, state));
    }
}

void ObjectNodes::switch_traffic_lights(const World& world, const Snapshot& now) {
    const std::vector<Geom> lit = lit_lamps(world, now);  // one for each light that is not dark, in their order
    for (std::size_t i = 0, used = 0; i < world.objects.size(); ++i) {
        const Object& object = world.objects[i];
        if (!is_traffic_light(object)) continue;
        const RoadSign::Meaning shown = object.sign->shown_at(now.time, world.population, now.population);
        std::optional<Geom> lamp;
        if (shown != RoadSign::Meaning::dark) {
            lamp = lit.at(used++);
            lamp->pose = now.objects[i].relative(lamp->pose);
        }
        switch_to(traffic_lights_[nodes_[i]], static_cast<std::size_t>(shown),
                  {object.name + "/" + name_of(shown), nodes_[i]}, lamp);
    }
}

void ObjectNodes::switch_to(Lamps& lamps, std::size_t state, Node node, const std::optional<Geom>& lamp) {
    if (lamp && !lamps.contains(state)) lamps[state] = models_.add(std::move(node), *lamp, {.finish = Finish::glowing});
    for (const auto& [its_state, its_node] : lamps) {
        scene_.show(its_node, its_state == state);
    }
}

}  // namespace simrob::host::gltf
