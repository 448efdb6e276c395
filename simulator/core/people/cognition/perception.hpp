// How people come to know things: they see them, read signs, and tell each other.
#pragma once

#include "core/people/cognition/memory.hpp"
#include "core/people/cognition/sight.hpp"
#include "core/people/evacuation/hazards.hpp"

namespace simrob::host {

/// Where one of Script::notables is.
struct Whereabouts {
    EntityId id = 0;
    Vec3 foot = Vec3::Zero();  ///< under its middle
    Vec3 middle = Vec3::Zero();
    double radius = 0;
};

/// What someone has just learnt.
struct News {
    bool is_any = false;
    bool bars_a_way = false;  ///< a place is closed or full
    bool is_called = false;   ///< by a leader, to leave
};

class Perception {
public:
    /// All must outlive it.
    Perception(const WorldState& world_state, const Crowd& crowd, const PlaceAccess& access, const Hazards& hazards);

    /// Nothing if it has left the world.
    std::optional<Whereabouts> whereabouts_of(std::size_t notable) const;
    Vec3 middle_of(PlaceId place) const;
    /// What they were given to know for good.
    bool is_familiar(std::size_t person, PlaceId place) const;

    void look(std::size_t person, const Sight& sight, double time, Memory& memory, News& news) const;
    /// They stand at its door.
    void notice(std::size_t person, PlaceId place, double time, Memory& memory, News& news) const;
    /// The listener hears all that the speaker remembers, and asks the way to what they `seek`.
    void listen(std::size_t speaker, const Memory& speakers, std::span<const Topic> seek, double time, Memory& memory,
                News& news) const;

private:
    bool sees_place(const Sight& sight, const Vec3& feet, PlaceId place) const;
    void look_at_notables(std::size_t person, const Sight& sight, double time, Memory& memory, News& news) const;
    void read_signs(const Sight& sight, double time, Memory& memory, News& news) const;
    void hear_of(PlaceId place, Source source, double time, Memory& memory, News& news) const;

    const WorldState& world_state_;
    const Script& script_;
    std::span<const Place> places_;
    const Crowd& crowd_;
    const PlaceAccess& access_;
    const Hazards& hazards_;
    std::vector<Eigen::AlignedBox2d> outlines_;
    std::vector<std::optional<EntityId>> notables_;
};

}  // namespace simrob::host
