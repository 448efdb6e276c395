// Where people stand in the queues of smart objects.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "core/people/crowd.hpp"

namespace simrob::host {

/// From one person in a queue to the next. Metres.
inline constexpr double queue_spacing = 0.75;

/// As far as it has been needed.
struct QueueLayout {
    std::vector<Vec3> slots;
    Vec2 heading = Vec2::UnitX();  ///< at the last slot
    bool has_ended = false;
};

/// A queue keeps to the walkable surface. It passes its points, round whatever stands between them, and then goes
/// straight on. It bends at walls, at objects that stand in its way and at itself, and ends where there is no room.
class QueueLine {
public:
    /// It begins `layout` if that is empty. All must outlive it.
    QueueLine(QueueLayout& layout, Walkable& surface, const Crowd& crowd, const std::vector<Destination>& points,
              Users user);

    struct Slot {
        Vec3 position;
        std::size_t overflow = 0;  ///< how many ranks past the line's end it is; `position` is then the last one's
    };
    /// Rank 0 is the user's.
    Slot slot(std::size_t rank);

private:
    void place_along(const std::vector<Vec3>& line);
    bool extend();
    std::vector<Vec2> bends_at(const Spot& last) const;
    std::optional<Spot> step_from(const Spot& from, const Vec2& direction) const;
    int room_from(Spot from, const Vec2& direction) const;

    Walkable* surface_;
    const Crowd* crowd_;
    Users user_;
    QueueLayout& layout_;
};

/// Each is laid out when it is first needed: by smart object, and kind of user.
using QueueLayouts = std::map<std::pair<std::size_t, Users>, QueueLayout>;

}  // namespace simrob::host
