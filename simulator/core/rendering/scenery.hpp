// All that can be seen in a world, ready for rays. It never changes, so any number of cameras and threads may share it.
#pragma once

#include <map>

#include "core/geometry/embree.hpp"
#include "core/model/robot.hpp"
#include "core/model/scenario.hpp"
#include "core/rendering/lighting.hpp"
#include "core/rendering/mip_map.hpp"

namespace simrob::host {

/// A mesh's triangles in Embree's tree.
struct TracedMesh {
    /// Embree's two geometries. The second casts no shadows.
    enum Opacity : unsigned { opaque, clear };
    struct Place {
        std::uint32_t part;
        std::uint32_t triangle;
    };

    std::shared_ptr<const Mesh> owner;  ///< null for a shape's
    const Mesh* mesh = nullptr;
    embree::ScenePointer tree{nullptr, rtcReleaseScene};
    std::array<std::vector<Place>, 2> places;  ///< by Opacity and Embree's number
};

struct Paint {
    Rgb colour = Rgb::Zero();
    float opacity = 1;
    const MipMap* texture = nullptr;
    bool glows = false;  ///< it needs no light
};

/// A geom that is ready for rays.
struct Visual {
    const TracedMesh* mesh = nullptr;
    std::vector<Paint> paints;  ///< as Mesh::parts
    Pose pose;                  ///< in the frame of what carries it
    Vec3 scale;
    PlacedShape envelope;  ///< in the same frame
};

class Scenery {
public:
    /// It shares with `earlier` the trees and textures that are the same in both.
    Scenery(const World& world, const std::vector<RobotModel>& robots, const Textures& textures,
            const std::string& instruction_set, const Scenery* earlier);

    RTCDevice device;
    Lighting lighting;
    std::vector<Visual> fixed;
    std::map<std::size_t, std::vector<Visual>> moving;    ///< by their objects' places in the world
    std::vector<std::vector<std::vector<Visual>>> links;  ///< by robot and link

    /// Of a box, a cylinder, a sphere or a part of a figure, with a colour.
    Visual visual_of_shape(const Geom& geom, bool glows) const;

private:
    /// With which of its parts let light through.
    using MeshKey = std::pair<const Mesh*, std::vector<bool>>;
    struct Sources {
        const Textures& textures;
        const Scenery* earlier;
    };

    Visual make_visual(const Geom& geom, const std::vector<Material>& materials, const std::vector<bool>& glass,
                       const Sources& sources);
    const MipMap* mip_map_of(const Material& material, const Sources& sources);
    std::vector<Visual> visuals_of(const Object& object, const Sources& sources);
    void add_fixed(const World& world, const Sources& sources);

    std::map<MeshKey, std::shared_ptr<const TracedMesh>> meshes_;
    std::map<std::shared_ptr<const Image>, std::shared_ptr<const MipMap>> mip_maps_;
};

}  // namespace simrob::host
