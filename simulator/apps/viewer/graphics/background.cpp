#include "apps/viewer/graphics/background.hpp"

#include <OgreManualObject.h>
#include <OgreSceneManager.h>

#include <cmath>
#include <functional>

#include "apps/viewer/graphics/ogre_math.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

/// A surface of rings about the z axis. `add_vertex` is given the ring and a level unit vector.
Ogre::ManualObject* ringed_surface(Ogre::SceneManager& scene, const Ogre::MaterialPtr& material, std::uint32_t rings,
                                   const std::function<void(Ogre::ManualObject&, int, const Vec3&)>& add_vertex) {
    constexpr std::uint32_t sides = 24;
    Ogre::ManualObject* surface = scene.createManualObject();
    surface->begin(material->getName());
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            add_vertex(*surface, static_cast<int>(ring), rotation_from(2 * pi * side / sides).col(0));
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            if (ring > 0) surface->quad(here - sides, here, next, next - sides);
        }
    }
    surface->end();
    surface->setVisibilityFlags(~casts_shadows);
    surface->setRenderQueueGroup(Ogre::RENDER_QUEUE_6);  // after the models, so that hidden pixels cost nothing
    return surface;
}

Ogre::ManualObject* unit_sky(Ogre::SceneManager& scene, Materials& materials) {
    static constexpr std::array elevations{-90.0, -45.0, 0.0, 2.0, 5.0, 9.0, 15.0, 25.0, 45.0, 90.0};
    return ringed_surface(scene, materials.unlit(Materials::Depth::solid), elevations.size(),
                          [](Ogre::ManualObject& sky, int ring, const Vec3& outwards) {
                              const double elevation = elevations[ring] * degree;
                              const Ogre::ColourValue horizon(haze_colour[0], haze_colour[1], haze_colour[2]);
                              const Ogre::ColourValue zenith(0.33F, 0.56F, 0.88F);
                              const auto blue = static_cast<float>(1 - std::exp(-5 * std::max(elevation, 0.0)));
                              sky.position(to_ogre(outwards * std::cos(elevation) + Vec3(0, 0, std::sin(elevation))));
                              sky.colour(horizon + (zenith - horizon) * blue);
                          });
}

/// Its triangles are small near the camera: huge ones would lose the precision that depth and the grid need.
Ogre::ManualObject* unit_floor(Ogre::SceneManager& scene, Materials& materials, const Colour& colour) {
    constexpr int rings = 8;
    return ringed_surface(scene, materials.floor(colour), rings,
                          [](Ogre::ManualObject& floor, int ring, const Vec3& outwards) {
                              floor.position(to_ogre(outwards * (ring == 0 ? 0 : std::pow(4, ring + 1 - rings))));
                              floor.normal(Ogre::Vector3::UNIT_Z);
                              floor.textureCoord(0, 0);
                          });
}

}  // namespace

Background::Background(Ogre::SceneManager& scene, Materials& materials)
    : materials_(materials),
      sky_(scene.getRootSceneNode()->createChildSceneNode()),
      floor_(scene.getRootSceneNode()->createChildSceneNode()) {
    Ogre::ManualObject* sky = unit_sky(scene, materials);
    sky->setRenderQueueGroup(Ogre::RENDER_QUEUE_7);
    sky_->attachObject(sky);
}

void Background::lay_floor(const std::optional<Ground>& ground) {
    Ogre::SceneManager& scene = *floor_->getCreator();
    if (floor_surface_ != nullptr) scene.destroyManualObject(floor_surface_);
    floor_surface_ = ground ? unit_floor(scene, materials_, ground->colour.value_or(default_ground_colour)) : nullptr;
    if (floor_surface_ != nullptr) floor_->attachObject(floor_surface_);
}

void Background::surround(const Vec3& eye, double radius) {
    sky_->setPosition(to_ogre(eye));
    floor_->setPosition(to_ogre({eye.x(), eye.y(), 0}));
    for (Ogre::SceneNode* node : {sky_, floor_}) {
        node->setScale(to_ogre(Vec3::Constant(radius)));
    }
}

}  // namespace simrob::host::viewer
