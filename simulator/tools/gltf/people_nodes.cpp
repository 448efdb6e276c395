#include "tools/gltf/people_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/rendering/appearance.hpp"

namespace simrob::host::gltf {
namespace {

constexpr double people_tolerance = 2e-3;  // as Node::tolerance

Pose feet_of(const PersonState& person) {
    return {person.position, rotation_from(person.yaw)};
}

/// So that many people share a mesh.
double rounded_size(double metres) {
    constexpr double step = 0.05;
    return step * std::max(std::round(metres / step), 1.0);
}

}  // namespace

PeopleNodes::PeopleNodes(SceneGraph& scene, Models& models, const std::vector<Person>& people,
                         const PopulationState& now)
    : scene_(scene), models_(models), people_(people) {
    for (std::size_t i = 0; i < now.people.size(); ++i) {
        figures_.push_back(
            {scene.add({.name = people[i].name, .pose = feet_of(now.people[i]), .tolerance = people_tolerance})});
    }
}

void PeopleNodes::update(const PopulationState& now) {
    for (std::size_t i = 0; i < figures_.size(); ++i) {
        const PersonState& person = now.people[i];
        const bool is_there = person.activity != Activity::gone && person.position.allFinite();
        scene_.show(figures_[i].feet, is_there);
        if (!is_there) continue;
        scene_.move(figures_[i].feet, feet_of(person));
        if (figures_.size() <= most_with_limbs) {
            move_limbs(i, person);
        } else {
            show_rigid(i, person);
        }
    }
}

void PeopleNodes::move_limbs(std::size_t number, const PersonState& now) {
    Figure& figure = figures_[number];
    const Pose feet = feet_of(now);
    std::vector<Geom> parts = figure_of(people_[number], now, number);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i].pose = feet.relative(parts[i].pose);
        if (i == figure.parts.size()) {
            const std::string name = fmt::format("{}/{}", people_[number].name, i);
            figure.parts.push_back(
                models_.add({.name = name, .parent = figure.feet, .tolerance = people_tolerance}, parts[i]));
        }
        scene_.move(figure.parts[i], parts[i].pose);
    }
}

void PeopleNodes::show_rigid(std::size_t number, const PersonState& now) {
    Figure& figure = figures_[number];
    const PersonState still{.activity = now.activity == Activity::fallen ? Activity::fallen : Activity::standing,
                            .is_seated = now.is_seated};
    const std::string posture = still.is_seated ? "seated" : name_of(still.activity);
    if (!figure.rigid.contains(posture)) {
        Person person = people_[number];
        person.height = rounded_size(person.height);
        person.radius = rounded_size(person.radius);
        const std::vector<Geom> parts = figure_of(person, still, number, FigureDetail::coarse);
        std::shared_ptr<const Mesh>& mesh = rigid_meshes_[numbers_of(parts)];
        if (!mesh) mesh = std::make_shared<const Mesh>(merged(parts));
        figure.rigid[posture] = models_.add({person.name + "/" + posture, figure.feet}, Geom{.mesh = mesh});
    }
    for (const auto& [name, node] : figure.rigid) {
        scene_.show(node, name == posture);
    }
}

}  // namespace simrob::host::gltf
