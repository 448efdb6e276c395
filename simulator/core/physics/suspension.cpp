#include "core/physics/suspension.hpp"

#include <algorithm>

namespace simrob::host {

std::array<SprungContact, 3> balance_strut(const Strut& strut, const Vec3& up, std::span<const Contact> contacts,
                                           double& compression) {
    if (contacts.size() == 1) {  // as below, with fewer divisions
        const double lift = std::max(contacts[0].normal.dot(up), 0.0);
        const double depth = contacts[0].depth + compression * lift;
        const double in_series = strut.tyre_stiffness / (strut.stiffness + strut.tyre_stiffness * lift * lift);
        if (const double balanced = in_series * depth * lift; depth > 0 && balanced <= strut.max_compression) {
            compression = balanced;
            return {{{in_series * strut.stiffness * depth, in_series * strut.stiffness}}};
        }
    }

    // At compression s, contact i squeezes the tyre by depth[i] - s lift[i]. Balance along the spring:
    //   k s = sum of k_tyre (depth[i] - s lift[i]) lift[i], over the contacts that press.
    std::array<double, 3> lift{};
    std::array<double, 3> depth{};
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        lift[i] = std::max(contacts[i].normal.dot(up), 0.0);
        depth[i] = contacts[i].depth + compression * lift[i];
    }

    // Each round can only raise the wheel and so release contacts: one round for each is enough.
    double balanced = 0;
    double resistance = strut.stiffness;
    for (std::size_t round = 0; round < contacts.size(); ++round) {
        double push = 0;
        resistance = strut.stiffness;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            if (depth[i] <= balanced * lift[i]) continue;
            push += strut.tyre_stiffness * depth[i] * lift[i];
            resistance += strut.tyre_stiffness * lift[i] * lift[i];
        }
        balanced = push / resistance;
    }
    compression = std::min(balanced, strut.max_compression);

    std::array<SprungContact, 3> sprung{};
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const double load = strut.tyre_stiffness * (depth[i] - compression * lift[i]);
        if (load <= 0) continue;
        const double others = std::max(resistance - strut.tyre_stiffness * lift[i] * lift[i], strut.stiffness);
        const double spring_give = balanced > strut.max_compression ? 0 : lift[i] * lift[i] / others;
        sprung[i] = {load, 1 / (1 / strut.tyre_stiffness + spring_give)};
    }
    return sprung;
}

}  // namespace simrob::host
