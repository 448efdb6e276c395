// Emotions after Ortony, Clore and Collins: each comes from an appraisal, is weighted by personality, and fades.
#pragma once

#include "core/model/awareness.hpp"
#include "core/people/cognition/character.hpp"

namespace simrob::host {

/// How someone judges one thing. Each number is from -1 to 1, and 0 where it does not apply.
struct Appraisal {
    // Of an event.
    double desirability = 0;
    double likelihood = 1;              ///< 1 once it has happened, and 0 once it cannot
    std::optional<double> other_liked;  ///< given if it befalls someone else: how much they like that person
    // Of an action.
    double praiseworthiness = 0;
    bool is_own_action = false;
    // Of an object.
    double appeal = 0;
};

class Feelings {
public:
    const Intensities& intensities() const { return intensities_; }
    double operator[](Emotion emotion) const { return intensities_.at(static_cast<std::size_t>(emotion)); }
    /// Nothing while all are too weak to show.
    std::optional<Emotion> strongest() const;

    void appraise(const Appraisal& appraisal, const Personality& personality);
    void fade(double seconds, double half_life, const Personality& personality);

    // What they do to someone's walking: factors on their speed, and on the distance that they keep from robots.
    double pace() const;
    double wariness() const;

private:
    float& intensity_of(Emotion emotion) { return intensities_.at(static_cast<std::size_t>(emotion)); }
    /// `pleasant` if `valence` is positive, and else its opposite.
    void feel(Emotion pleasant, double valence, const Personality& personality);
    void appraise_own_fortune(const Appraisal& appraisal, const Personality& personality);

    Intensities intensities_{};
};

}  // namespace simrob::host
