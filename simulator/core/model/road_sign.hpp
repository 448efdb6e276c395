// Road signs and traffic lights. Each is an object one unit high, scaled to its size, that faces its own +x.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/model/population.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

struct RoadSign {
    /// The numbers are those that the sensor `signs` reports.
    enum class Meaning { dark, red, amber, green, stop, give_way, no_entry, ahead, left, right, speed_limit };

    // In the object's own frame, as shares of its height.
    static constexpr double face_height = 0.86;  ///< of the middle of a sign, and of the amber lamp
    static constexpr double lamp_spacing = 0.085;
    static constexpr double lamp_radius = 0.035;
    static constexpr double lamp_front = 0.04;

    Meaning meaning = Meaning::dark;  ///< a traffic light's is `dark`
    int number = 0;                   ///< on a speed limit

    // Of a traffic light.
    std::array<double, 3> durations{};        ///< of green, amber and red, in the order of showing
    double offset = 0;                        ///< how far into that cycle it is at the start
    std::optional<std::size_t> smart_object;  ///< whose state it shows, in place of a cycle
    Value follows;                            ///< the name of that, as it was written

    bool is_traffic_light() const { return meaning == Meaning::dark; }
    Meaning shown_at(double time, const Population& population, const PopulationState& now) const;
};

constexpr auto names_of(RoadSign::Meaning /*meaning*/) {
    return std::array{"dark",     "red",   "amber", "green", "stop",       "give_way",
                      "no_entry", "ahead", "left",  "right", "speed_limit"};
}

inline const char* name_of(RoadSign::Meaning meaning) {
    return names_of(meaning).at(static_cast<std::size_t>(meaning));
}

/// For a smart object's state. It is `dark` unless that is named as a lamp is.
RoadSign::Meaning lamp_named(const std::string& state);

}  // namespace simrob::host
