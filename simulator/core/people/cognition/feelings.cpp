#include "core/people/cognition/feelings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrob::host {
namespace {

Emotion with_valence(Emotion pleasant, double valence) {
    return static_cast<Emotion>(static_cast<int>(pleasant) + (valence < 0 ? 1 : 0));
}

/// The trait that makes someone prone to an emotion.
double proneness(Emotion emotion, const Personality& personality) {
    using enum Emotion;
    switch (emotion) {
        case joy:
        case hope:
        case satisfaction:
        case relief:
            return personality.extraversion;
        case happy_for:
        case pity:
        case admiration:
        case gratitude:
            return personality.agreeableness;
        case gloating:
        case resentment:
        case reproach:
        case anger:
            return 1 - personality.agreeableness;
        case pride:
        case shame:
        case gratification:
        case remorse:
            return personality.conscientiousness;
        case love:
            return personality.openness;
        default:
            return personality.neuroticism;
    }
}

}  // namespace

std::optional<Emotion> Feelings::strongest() const {
    constexpr float showing = 0.2F;
    // Of two that are as strong, the later is the more specific.
    const auto most = std::max_element(intensities_.rbegin(), intensities_.rend());
    return *most >= showing ? std::optional(static_cast<Emotion>(intensities_.rend() - most - 1)) : std::nullopt;
}

/// The same cause, met again and again, keeps an emotion up but does not add to it.
void Feelings::feel(Emotion pleasant, double valence, const Personality& personality) {
    const Emotion emotion = with_valence(pleasant, valence);
    const double strength = std::min(2 * proneness(emotion, personality) * std::abs(valence), 1.0);
    intensity_of(emotion) = std::max(intensity_of(emotion), static_cast<float>(strength));
}

void Feelings::appraise_own_fortune(const Appraisal& appraisal, const Personality& personality) {
    const double desirability = appraisal.desirability;
    if (appraisal.likelihood > 0 && appraisal.likelihood < 1)
        return feel(Emotion::hope, desirability * appraisal.likelihood, personality);
    // What they hoped for or feared is settled.
    const double prospect =
        std::copysign(std::exchange(intensity_of(with_valence(Emotion::hope, desirability)), 0.0F), desirability);
    if (appraisal.likelihood == 0) return feel(Emotion::relief, -prospect, personality);
    feel(Emotion::satisfaction, prospect, personality);
    feel(Emotion::joy, desirability, personality);
}

void Feelings::appraise(const Appraisal& appraisal, const Personality& personality) {
    feel(Emotion::love, appraisal.appeal, personality);
    const double praise = appraisal.praiseworthiness;
    feel(appraisal.is_own_action ? Emotion::pride : Emotion::admiration, praise, personality);
    const double desirability = appraisal.desirability;
    if (desirability == 0) return;
    if (const std::optional<double>& liked = appraisal.other_liked) {
        feel(*liked >= 0 ? Emotion::happy_for : Emotion::gloating, desirability * *liked * appraisal.likelihood,
             personality);
        return;
    }
    appraise_own_fortune(appraisal, personality);
    if (appraisal.likelihood == 1 && praise * desirability > 0) {
        const double both = std::copysign(std::max(std::abs(praise), std::abs(desirability)), praise);
        feel(appraisal.is_own_action ? Emotion::gratification : Emotion::gratitude, both, personality);
    }
}

void Feelings::fade(double seconds, double half_life, const Personality& personality) {
    const auto pleasant = static_cast<float>(std::exp2(-seconds / half_life));
    const auto unpleasant = static_cast<float>(std::exp2(-seconds / (half_life * (0.5 + personality.neuroticism))));
    for (std::size_t i = 0; i < intensities_.size(); ++i) {
        constexpr float unnoticeable = 0.01F;
        float& intensity = intensities_.at(i);
        intensity =
            intensity < unnoticeable ? 0 : intensity * (is_pleasant(static_cast<Emotion>(i)) ? pleasant : unpleasant);
    }
}

double Feelings::pace() const {
    using enum Emotion;
    const Feelings& felt = *this;
    return 1 + 0.35 * felt[fear] + 0.2 * felt[anger] + 0.1 * felt[joy] - 0.3 * std::max(felt[distress], felt[shame]);
}

double Feelings::wariness() const {
    using enum Emotion;
    const Feelings& felt = *this;
    return (1 + 5 * std::max(felt[fear], felt[hate])) * (1 - 0.7 * felt[anger]);
}

}  // namespace simrob::host
