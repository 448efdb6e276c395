// Pictures of AprilTags, from the AprilTag library.
#pragma once

#include "core/model/image.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

struct AprilTag {
    Image image;
    double measured_share = 0;  ///< of its width: the square whose corners a detector finds
};

/// Fails on an unknown family or id, and if SimRob was built without the library.
AprilTag draw_april_tag(const Value& family, const Value& id);

}  // namespace simrob::host
