// A scenario's `profiles`: kinds of people, and how they spend a day.
#pragma once

#include "core/people/reading/character_reader.hpp"

namespace simrob::host {

/// What a profile says of its people, and each of them may say otherwise.
struct Traits {
    std::pair<double, double> speed{1.34, 1.34};  ///< each draws their own
    double radius = 0.18;
    double height = 1.72;
    double attention = 1;
    std::optional<Colour> colour;
    const Value* home = nullptr;
    const Value* escort = nullptr;
    bool has_day = false;
    bool takes_bus = false;
    std::shared_ptr<const Character> character = std::make_shared<const Character>();
    PersonalityRange personality;
    Conduct conduct;

    /// Takes over those that are given. The mapping must outlive this.
    void read(Fields& fields, const Directory& names);
};

/// `places` tell which criteria there are.
Profile read_profile(const Value& item, const Directory& names, std::span<const PlaceScript> places, Traits& traits);

}  // namespace simrob::host
