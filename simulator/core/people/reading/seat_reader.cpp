#include "core/people/reading/seat_reader.hpp"

#include <fmt/format.h>

#include "core/model/fields.hpp"
#include "core/model/population.hpp"

namespace simrob::host {

std::vector<Seat> read_seats(const Value& items, const Place& place) {
    std::vector<Seat> seats;
    for (const Value& item : items.as_list()) {
        if (!item.is_map()) item.fail_expecting("a seat, as in {at: [2, 0.5], yaw: 90deg}");
        Fields fields(item);
        const Value& at = fields.required("at");
        Vec3 middle = read_point(at);
        if (at.as_list().size() == 2) middle.z() = place.level;
        const double yaw = wrap_angle(fields.number("yaw", rule::angle, 0));
        fields.finish();
        const Vec3 feet = middle + seat_setback * rotation_from(yaw).col(0);
        if (!place.contains(feet.head<2>())) {
            item.fail(
                fmt::format("the floor in front of this seat is outside '{}'; move or turn the seat, or make the "
                            "place larger",
                            place.name));
        }
        seats.push_back({item.location, feet, yaw});
    }
    return seats;
}

}  // namespace simrob::host
