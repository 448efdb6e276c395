#include "core/model/road_sign.hpp"

#include <cmath>

#include "core/model/letter_case.hpp"
#include "core/model/schedule.hpp"

namespace simrob::host {

RoadSign::Meaning lamp_named(const std::string& state) {
    using Meaning = RoadSign::Meaning;
    const std::string name = lower_case(state);
    if (name == "amber" || name == "yellow") return Meaning::amber;
    return name == "red" ? Meaning::red : name == "green" ? Meaning::green : Meaning::dark;
}

RoadSign::Meaning RoadSign::shown_at(double time, const Population& population, const PopulationState& now) const {
    if (!is_traffic_light()) return meaning;
    if (smart_object) {
        if (*smart_object >= now.smart_objects.size()) return Meaning::dark;
        return lamp_named(population.smart_objects[*smart_object].states[now.smart_objects[*smart_object]].name);
    }
    const auto [green, amber, red] = durations;
    const double phase = std::fmod(time + offset + time_tolerance, green + amber + red);
    return phase < green ? Meaning::green : phase < green + amber ? Meaning::amber : Meaning::red;
}

}  // namespace simrob::host
