// The keys of a person or a profile that say how they perceive and feel, and what they do in an evacuation.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/random.hpp"
#include "core/people/reading/directory.hpp"

namespace simrob::host {

/// Each person draws their own from between the two.
struct PersonalityRange {
    Personality least;
    Personality most;

    Personality draw(RandomStream chance) const;
};

// Each takes over the keys that are given.
void read_character(Fields& fields, const Directory& names, std::shared_ptr<const Character>& character);
void read_personality(Fields& fields, const Directory& names, PersonalityRange& range);
void read_conduct(Fields& fields, const Directory& names, Conduct& conduct);

}  // namespace simrob::host
