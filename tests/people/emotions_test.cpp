// Emotions, against the definitions of Ortony, Clore and Collins, and what they make people do.
#include "core/people/cognition/feelings.hpp"
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

using enum Emotion;

/// Those that an average person feels after some appraisals.
std::vector<Emotion> felt_after(std::initializer_list<Appraisal> appraisals) {
    Feelings feelings;
    for (const Appraisal& appraisal : appraisals) {
        feelings.appraise(appraisal, {});
    }
    std::vector<Emotion> felt;
    for (std::size_t i = 0; i < feelings.intensities().size(); ++i) {
        if (feelings.intensities().at(i) > 0) felt.push_back(static_cast<Emotion>(i));
    }
    return felt;
}

TEST(Emotions, EachOfThe22HasItsOwnCause) {
    using testing::UnorderedElementsAre;
    constexpr Appraisal hoped{.desirability = 1, .likelihood = 0.5};
    constexpr Appraisal feared{.desirability = -1, .likelihood = 0.5};
    EXPECT_THAT(felt_after({{.desirability = 1}}), UnorderedElementsAre(joy));
    EXPECT_THAT(felt_after({{.desirability = -1}}), UnorderedElementsAre(distress));
    EXPECT_THAT(felt_after({hoped}), UnorderedElementsAre(hope));
    EXPECT_THAT(felt_after({feared}), UnorderedElementsAre(fear));
    EXPECT_THAT(felt_after({hoped, {.desirability = 1}}), UnorderedElementsAre(satisfaction, joy));
    EXPECT_THAT(felt_after({feared, {.desirability = -1}}), UnorderedElementsAre(fears_confirmed, distress));
    EXPECT_THAT(felt_after({feared, {.desirability = -1, .likelihood = 0}}), UnorderedElementsAre(relief));
    EXPECT_THAT(felt_after({hoped, {.desirability = 1, .likelihood = 0}}), UnorderedElementsAre(disappointment));
    EXPECT_THAT(felt_after({{.desirability = 1, .other_liked = 1}}), UnorderedElementsAre(happy_for));
    EXPECT_THAT(felt_after({{.desirability = -1, .other_liked = 1}}), UnorderedElementsAre(pity));
    EXPECT_THAT(felt_after({{.desirability = 1, .other_liked = -1}}), UnorderedElementsAre(resentment));
    EXPECT_THAT(felt_after({{.desirability = -1, .other_liked = -1}}), UnorderedElementsAre(gloating));
    EXPECT_THAT(felt_after({{.praiseworthiness = 1, .is_own_action = true}}), UnorderedElementsAre(pride));
    EXPECT_THAT(felt_after({{.praiseworthiness = -1, .is_own_action = true}}), UnorderedElementsAre(shame));
    EXPECT_THAT(felt_after({{.praiseworthiness = 1}}), UnorderedElementsAre(admiration));
    EXPECT_THAT(felt_after({{.praiseworthiness = -1}}), UnorderedElementsAre(reproach));
    EXPECT_THAT(felt_after({{.desirability = 1, .praiseworthiness = 1, .is_own_action = true}}),
                UnorderedElementsAre(gratification, pride, joy));
    EXPECT_THAT(felt_after({{.desirability = -1, .praiseworthiness = -1, .is_own_action = true}}),
                UnorderedElementsAre(remorse, shame, distress));
    EXPECT_THAT(felt_after({{.desirability = 1, .praiseworthiness = 1}}),
                UnorderedElementsAre(gratitude, admiration, joy));
    EXPECT_THAT(felt_after({{.desirability = -1, .praiseworthiness = -1}}),
                UnorderedElementsAre(anger, reproach, distress));
    EXPECT_THAT(felt_after({{.appeal = 1}}), UnorderedElementsAre(love));
    EXPECT_THAT(felt_after({{.appeal = -1}}), UnorderedElementsAre(hate));
}

TEST(Emotions, TheyStayBetweenNoneAndFullAndNeverGrowByThemselves) {
    check_property(100, [] {
        const Personality personality{any_real(0, 1), any_real(0, 1), any_real(0, 1), any_real(0, 1), any_real(0, 1)};
        Feelings feelings;
        for (int i = 0; i < 10; ++i) {
            feelings.appraise({any_real(-1, 1), any_int(0, 3) / 2.0,
                               any_int(0, 2) == 0 ? std::optional(any_real(-1, 1)) : std::nullopt, any_real(-1, 1),
                               any_int(0, 2) == 0, any_real(-1, 1)},
                              personality);
            const Intensities before = feelings.intensities();
            feelings.fade(any_real(0.1, 20), 15, personality);
            RC_ASSERT(std::ranges::max(before) <= 1 && std::ranges::min(feelings.intensities()) >= 0);
            RC_ASSERT(std::ranges::equal(feelings.intensities(), before, std::less_equal()));
            RC_ASSERT(feelings.pace() > 0.5 && feelings.wariness() > 0);
        }
    });
}

TEST(Emotions, TwoPeopleMeetTheSameEventDifferentlyAndItFades) {
    Play play(R"(
people:
  - {at: [0, 0], goal: [80, 0], personality: {neuroticism: 1}, half_life: 10}
  - {at: [0, 5], goal: [80, 5], personality: {neuroticism: 0.1}, half_life: 10}
events: [{when: {time: 5}, then: {witness: people, desirable: -0.5, likely: 0.8}}])");
    play.run(5);
    EXPECT_NEAR(play.feeling(fear, 0), 0.8, 0.03);
    EXPECT_NEAR(play.feeling(fear, 1), 0.08, 0.01);
    EXPECT_EQ(play.person(0).emotion, fear);
    EXPECT_EQ(play.person(1).emotion, std::nullopt);
    EXPECT_GT(play.run(2).person(0).speed, play.person(1).speed + 0.25) << "fear hurries";
    EXPECT_NEAR(play.run(13).feeling(fear, 0), 0.4, 0.02) << "its half-life is half as long again for the anxious";
}

TEST(Emotions, OnlyThoseWhoSeeAnEventFeelAnythingAndEachByTheirOwnStake) {
    Play play(among(wall(8, -5, 8.2, 5)) + R"(
profiles: [{name: home_fan}, {name: away_fan}]
people: [{at: [0, 0], profile: home_fan}, {at: [0, 4], profile: away_fan}, {at: [10, 0], profile: home_fan}]
events: [{when: {time: 1}, then: {witness: people, at: [5, 0], desirable: {home_fan: 0.8, away_fan: -0.6}}}])");
    play.run(1);
    EXPECT_EQ(play.person(0).emotion, joy);
    EXPECT_EQ(play.person(1).emotion, distress);
    EXPECT_EQ(play.person(2).emotion, std::nullopt);
}

TEST(Emotions, TheDoerIsAshamedAndWitnessesReproachOrPityOrGloat) {
    Play play(R"(
places: [{name: lawn, at: [4, 0], size: [2, 2]}, {name: puddle, at: [8, 0], size: [1, 2]}]
people:
  - {name: tom, at: [0, 0], goal: [12, 0]}
  - {at: [6, 4], likes: {tom: 0.9}}
  - {at: [6, -4], likes: {tom: -0.9}, personality: {neuroticism: 0}}
events:
  - {when: {who: tom, enters: lawn}, then: {witness: people, praiseworthy: -0.7}}
  - {when: {who: tom, enters: puddle}, then: {witness: people, desirable: -0.8, befalls: them}})");
    play.run_until([&] { return play.place_of() == "lawn"; }, 20);
    play.run(0.3);
    EXPECT_GT(play.feeling(shame, 0), 0.6);
    EXPECT_GT(play.feeling(reproach, 1), 0.6);
    EXPECT_EQ(play.feeling(reproach, 0) + play.feeling(shame, 1), 0);
    play.run_until([&] { return play.place_of() == "puddle"; }, 20);
    play.run(0.3);
    EXPECT_GT(play.feeling(distress, 0), 0.7);
    EXPECT_GT(play.feeling(pity, 1), 0.6);
    EXPECT_GT(play.feeling(gloating, 2), 0.6);
}

TEST(Emotions, TheCuriousComeToLookAtARobotThatTheAnxiousKeepAwayFrom) {
    // Each passes 1 m from it, or would.
    const auto meeting = [](const std::string& personality) {
        Play play("robots: [{model: pioneer, at: [10, 1]}]\npeople: [{at: [0, 0], goal: [20, 0], personality: {" +
                  personality + "}}]");
        double nearest = infinity;
        double stood_by = 0;
        play.time_of_arrival(0, 90, [&] {
            const double distance = (play.at() - Vec2(10, 1)).norm();
            nearest = std::min(nearest, distance);
            stood_by += distance < 2.8 && play.person().speed == 0 ? 0.1 : 0;
        });
        EXPECT_TRUE(play.person().arrived_at) << personality;
        return std::pair(nearest, stood_by);
    };
    const auto [usual_nearest, usual_stay] = meeting("openness: 0.5");
    EXPECT_NEAR(usual_nearest, 1, 0.1);
    EXPECT_EQ(usual_stay, 0);
    EXPECT_GT(meeting("openness: 1, neuroticism: 0").second, 5);
    EXPECT_GT(meeting("openness: 0, neuroticism: 1").first, 1.5);
}

const char* const facing_a_robot = R"(
robots: [{model: pioneer}]
people: [{at: [4, 0], yaw: 180deg, personality: {neuroticism: 0.4, openness: 0.4}}, {at: [4, 3], yaw: -120deg}])";

double strongest(const Track& track, Emotion emotion, std::size_t person = 0) {
    return track.episode.snapshot().population.minds.at(person).emotions.at(static_cast<std::size_t>(emotion));
}

TEST(Emotions, ARobotThatComesAtSomeoneIsFearedAndThankedIfItStops) {
    Track track(facing_a_robot);
    EXPECT_GT(strongest(track.turn(0.8, 0).run(3), fear), 0.2);
    EXPECT_EQ(strongest(track, fear, 1), 0) << "it would miss them";
    track.turn(0, 0).run(1.5);
    EXPECT_EQ(strongest(track, fear), 0);
    EXPECT_GT(strongest(track, relief), 0.15);
    EXPECT_GT(strongest(track, gratitude), 0.3);
}

TEST(Emotions, ARobotThatBumpsSomeoneAngersThemAndIsReproachedByWitnesses) {
    Track track(facing_a_robot);
    track.turn(0.8, 0).run(6);
    ASSERT_GT(track.robot().contacts, 0);
    EXPECT_GT(strongest(track, anger), 0.7);
    EXPECT_EQ(strongest(track, gratitude), 0);
    EXPECT_GT(strongest(track, reproach, 1), 0.3);
    EXPECT_GT(strongest(track, pity, 1), 0.3);
    EXPECT_EQ(strongest(track, anger, 1), 0);
}

TEST(Emotions, ARuleCanAskWhatSomeoneFeels) {
    Play play(R"(
places: [{name: shelter, at: [0, 9], size: [3, 3]}]
profiles: [{name: visitor}]
people: [{at: [0, 0], profile: visitor}, {at: [4, 0], profile: visitor, personality: {neuroticism: 0.1}}]
events: [{when: {time: 1}, then: {witness: people, desirable: -0.6, likely: 0.7}}]
rules: [IF a visitor feels fear THEN the visitor goes to the shelter])");
    EXPECT_EQ(play.run(12).place_of(0), "shelter");
    EXPECT_EQ(play.at(1), Vec2(4, 0));
}

}  // namespace
}  // namespace simrob::host::test
