// A massless wheel between its spring and whatever its tyre touches.
#pragma once

#include <array>
#include <span>

#include "core/geometry/contact.hpp"
#include "core/physics/chassis.hpp"

namespace simrob::host {

/// One contact, as the body feels it through tyre and spring in series.
struct SprungContact {
    double load = 0;       ///< N along the normal; 0 across a gap
    double stiffness = 0;  ///< N/m along the normal
};

/// Finds the compression at which the spring balances the tyre's contacts, and what each of them then carries.
/// The contacts were found at the old `compression`, and `up` is the spring's axis.
std::array<SprungContact, 3> balance_strut(const Strut& strut, const Vec3& up, std::span<const Contact> contacts,
                                           double& compression);

}  // namespace simrob::host
