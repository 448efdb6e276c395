#include "viewer/models.hpp"

#include <OgreEntity.h>
#include <OgreManualObject.h>
#include <OgreSceneManager.h>
#include <OgreSubEntity.h>
#include <fmt/format.h>

#include <algorithm>

#include "viewer/appearance.hpp"
#include "viewer/ogre_math.hpp"

namespace simrob::viewer {
namespace {

void append(Ogre::ManualObject& builder, const MeshPart& part) {
    const auto first = static_cast<std::uint32_t>(builder.getCurrentVertexCount());
    for (const Vertex& vertex : part.vertices) {
        builder.position(Ogre::Vector3(vertex.position.data()));
        builder.normal(Ogre::Vector3(vertex.normal.data()));
        builder.textureCoord(vertex.uv[0], 1 - vertex.uv[1]);  // Ogre's v = 0 is the top row
    }
    for (const auto& [a, b, c] : part.triangles) {
        builder.triangle(first + a, first + b, first + c);
    }
}

void place_all(const std::vector<Ogre::SceneNode*>& nodes, const std::vector<Pose>& poses) {
    for (std::size_t i = 0; i < std::min(nodes.size(), poses.size()); ++i) {
        place(*nodes[i], poses[i]);
    }
}

}  // namespace

Models::Models(Ogre::SceneManager& scene, Materials& materials, const World& world,
               const std::vector<const RobotModel*>& robots)
    : scene_(scene), materials_(materials) {
    Ogre::SceneNode& root = *scene.getRootSceneNode();
    for (const Object& object : world.objects) {
        objects_.push_back(add(object.figure, default_colour(object), root));
    }
    for (const RobotModel* robot : robots) {
        auto& nodes = links_.emplace_back();
        for (const Link& link : robot->links) {
            nodes.push_back(root.createChildSceneNode());
            for (const Figure& look : link.looks) {
                add(look, default_robot_colour, *nodes.back());
            }
        }
    }
}

void Models::pose(const Snapshot& snapshot) {
    place_all(objects_, snapshot.objects);
    for (std::size_t i = 0; i < links_.size(); ++i) {
        place_all(links_[i], snapshot.robots[i].links);
    }
}

const Models::Uploaded& Models::upload(const Mesh& mesh) {
    const auto [entry, is_new] = uploaded_.try_emplace(&mesh);
    Uploaded& uploaded = entry->second;
    if (!is_new) return uploaded;

    std::map<std::size_t, std::vector<const MeshPart*>> parts_by_material;
    for (const MeshPart& part : mesh.parts) {
        if (!part.triangles.empty()) parts_by_material[part.material].push_back(&part);
    }
    if (parts_by_material.empty()) return uploaded;

    Ogre::ManualObject builder("builder");
    for (const auto& [material, parts] : parts_by_material) {
        builder.begin("BaseWhite");  // each entity has materials of its own
        for (const MeshPart* part : parts) {
            append(builder, *part);
        }
        builder.end();
        uploaded.materials.push_back(material);
    }
    uploaded.mesh = builder.convertToMesh(fmt::format("mesh {}", uploaded_.size()));
    return uploaded;
}

Ogre::SceneNode* Models::add(const Figure& figure, const Colour& fallback, Ogre::SceneNode& parent) {
    Ogre::SceneNode* node = parent.createChildSceneNode();
    place(*node, figure.pose);
    node->setScale(to_ogre(scale_of(figure)));

    const Uploaded& uploaded = upload(mesh_of(figure));
    if (!uploaded.mesh) return node;
    Ogre::Entity* entity = scene_.createEntity(uploaded.mesh);
    const std::vector<Material> descriptions = materials_of(figure, fallback);
    for (std::size_t i = 0; i < uploaded.materials.size(); ++i) {
        entity->getSubEntity(i)->setMaterial(materials_.surface(descriptions[uploaded.materials[i]], !figure.mesh));
    }
    node->attachObject(entity);
    return node;
}

}  // namespace simrob::viewer
