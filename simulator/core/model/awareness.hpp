// What one person remembers and feels, as onlookers are shown it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/model/math.hpp"

namespace simrob::host {

/// The 22 of Ortony, Clore and Collins, in pairs: first the pleasant one, and then its opposite.
enum class Emotion : std::uint8_t {
    // About events.
    joy,
    distress,
    hope,
    fear,
    satisfaction,
    fears_confirmed,
    relief,
    disappointment,
    happy_for,
    pity,
    gloating,
    resentment,
    // About actions.
    pride,
    shame,
    admiration,
    reproach,
    // About both.
    gratification,
    remorse,
    gratitude,
    anger,
    // About objects.
    love,
    hate,
};

constexpr auto names_of(Emotion /*emotion*/) {
    return std::array{"joy",       "distress",       "hope",       "fear",     "satisfaction",  "fears_confirmed",
                      "relief",    "disappointment", "happy_for",  "pity",     "gloating",      "resentment",
                      "pride",     "shame",          "admiration", "reproach", "gratification", "remorse",
                      "gratitude", "anger",          "love",       "hate"};
}

inline const char* name_of(Emotion emotion) {
    return names_of(emotion).at(static_cast<std::size_t>(emotion));
}

inline bool is_pleasant(Emotion emotion) {
    return static_cast<int>(emotion) % 2 == 0;
}

/// From 0 to 1, by Emotion.
using Intensities = std::array<float, names_of(Emotion()).size()>;

/// How someone came to know something.
enum class Source : std::uint8_t { start, seen, told, sign };

inline const char* name_of(Source source) {
    return std::array{"start", "seen", "told", "sign"}.at(static_cast<std::size_t>(source));
}

struct Awareness {
    struct Recollection {
        std::string name;
        Vec3 position = Vec3::Zero();  ///< where they believe it to be
        double time = 0;               ///< at which that was true
        Source source = Source::seen;
        bool is_place = false;
        bool is_available = true;  ///< a place is open; anything else is there
        bool is_in_sight = false;
    };

    std::uint32_t person = 0;
    double sight = 0;  ///< m
    double field_of_view = 0;
    std::vector<Recollection> memories;
    Intensities emotions{};
};

}  // namespace simrob::host
