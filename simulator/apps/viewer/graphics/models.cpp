#include "apps/viewer/graphics/models.hpp"

#include <OgreEntity.h>
#include <OgreManualObject.h>
#include <OgreMesh.h>
#include <OgreMeshManager.h>
#include <OgreSceneManager.h>
#include <OgreSubEntity.h>
#include <fmt/format.h>

#include <algorithm>

#include "apps/viewer/graphics/ogre_math.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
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

Models::Models(Ogre::SceneManager& scene, Materials& materials)
    : scene_(scene), materials_(materials), root_(*scene.getRootSceneNode()->createChildSceneNode()) {}

void Models::cast(const World& world, const std::vector<const RobotModel*>& robots) {
    scene_.destroyAllEntities();
    root_.removeAndDestroyAllChildren();
    objects_.clear();
    links_.clear();
    for (auto& [key, uploaded] : uploaded_) {
        uploaded.is_used = false;
    }

    for (const Object& object : world.objects) {
        if (!object.looks) {
            objects_.push_back(add(object.geom, default_colour(object), root_, glass_parts(object)));
            continue;
        }
        objects_.push_back(root_.createChildSceneNode());
        place(*objects_.back(), object.geom.pose);
        for (const Geom& look : *object.looks) {
            add(look, default_colour(object), *objects_.back());
        }
    }
    for (std::size_t i = 0; i < world.lines.size(); ++i) {
        add({.mesh = std::make_shared<const Mesh>(mesh_of(world.lines[i], i))}, world.lines[i].colour, root_);
    }
    for (const RobotModel* robot : robots) {
        auto& nodes = links_.emplace_back();
        for (const Link& link : robot->links) {
            nodes.push_back(root_.createChildSceneNode());
            for (const Geom& look : link.looks) {
                add(look, default_robot_colour, *nodes.back());
            }
        }
    }
    std::erase_if(uploaded_, [](const auto& entry) {
        const Uploaded& uploaded = entry.second;
        if (!uploaded.is_used && uploaded.mesh) Ogre::MeshManager::getSingleton().remove(uploaded.mesh);
        return !uploaded.is_used;
    });
}

void Models::pose(const Snapshot& snapshot) {
    place_all(objects_, snapshot.objects);
    for (std::size_t i = 0; i < links_.size(); ++i) {
        place_all(links_[i], snapshot.robots[i].links);
    }
}

const Models::Uploaded& Models::upload(const Geom& geom, const std::vector<bool>& glass) {
    const Mesh& mesh = mesh_of(geom);
    const auto [entry, is_new] = uploaded_.try_emplace({&mesh, glass});
    Uploaded& uploaded = entry->second;
    uploaded.is_used = true;
    if (!is_new) return uploaded;
    uploaded.source = geom.mesh;

    std::map<Finish, std::vector<const MeshPart*>> parts_by_finish;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const MeshPart& part = mesh.parts[i];
        if (!part.triangles.empty()) parts_by_finish[{part.material, !glass.empty() && glass[i]}].push_back(&part);
    }
    if (parts_by_finish.empty()) return uploaded;

    Ogre::ManualObject builder("builder");
    for (const auto& [finish, parts] : parts_by_finish) {
        builder.begin("BaseWhite");  // each entity has materials of its own
        for (const MeshPart* part : parts) {
            append(builder, *part);
        }
        builder.end();
        uploaded.finishes.push_back(finish);
    }
    uploaded.mesh = builder.convertToMesh(fmt::format("mesh {}", uploads_++));
    return uploaded;
}

Ogre::SceneNode* Models::add(const Geom& geom, const Colour& fallback, Ogre::SceneNode& parent,
                             const std::vector<bool>& glass) {
    Ogre::SceneNode* node = parent.createChildSceneNode();
    place(*node, geom.pose);
    node->setScale(to_ogre(scale_of(geom)));

    const Uploaded& uploaded = upload(geom, glass);
    if (!uploaded.mesh) return node;
    Ogre::Entity* entity = scene_.createEntity(uploaded.mesh);
    const std::vector<Material> descriptions = materials_of(geom, fallback);
    for (std::size_t i = 0; i < uploaded.finishes.size(); ++i) {
        const auto [material, is_glass] = uploaded.finishes[i];
        const Material description = is_glass ? as_glass(descriptions[material]) : descriptions[material];
        entity->getSubEntity(i)->setMaterial(materials_.surface(description, !geom.mesh));
    }
    node->attachObject(entity);
    return node;
}

}  // namespace simrob::host::viewer
