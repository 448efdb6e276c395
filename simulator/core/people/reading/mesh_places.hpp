// Places that a mesh marks by the names of its objects: `@shop2` is the place shop2, of the kind shop.
#pragma once

#include "core/model/world.hpp"

namespace simrob::host {

/// Each covers the convex hull of all the objects of that name, as seen from above.
std::vector<Place> places_marked_in(const std::vector<Object>& objects);

/// "shop" for shop, shop2, shop_2 and shop.002.
std::string kind_from_name(const std::string& name);

}  // namespace simrob::host
