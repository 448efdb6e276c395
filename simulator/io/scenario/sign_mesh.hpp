// Road signs and traffic lights as meshes, in the frame that RoadSign describes.
#pragma once

#include "core/model/mesh.hpp"
#include "core/model/road_sign.hpp"

namespace simrob::host {

Mesh mesh_of_sign(RoadSign::Meaning meaning, int number);

}  // namespace simrob::host
