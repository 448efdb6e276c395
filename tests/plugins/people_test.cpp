// The bundled worlds with people, from start to end.
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

/// Judges a village by where people are, and by nothing that they or their places say of themselves.
class Warden {
public:
    explicit Warden(const World& world) : population_(world.population), geometry_(world) {}

    void watch(const Snapshot& now) {
        const std::vector<PersonState>& people = now.population.people;
        if (trails_.empty()) trails_.resize(people.size());
        for (std::size_t i = 0; i < people.size(); ++i) {
            if (people[i].speed > 0 || people[i].activity != Activity::standing || trails_[i].is_out)
                follow(people[i], trails_[i], now.time);
        }
        if (ticks_++ % 600 == 0) count_heads(people, now.time);
    }

    int through_walls = 0;
    int over_capacity = 0;
    double longest_trip = 0;  ///< from setting out to standing again
    /// The fewest of a profile in a kind of place, by hour.
    std::map<std::tuple<std::string, std::string, int>, int> fewest;

private:
    struct Trail {
        std::optional<Vec3> last;
        bool is_out = false;
        double since = 0;
    };

    void follow(const PersonState& person, Trail& trail, double time) {
        const Vec3 waist = person.position + Vec3(0, 0, 0.7);
        const Vec3 move = waist - trail.last.value_or(waist);
        if (!move.isZero() && geometry_.cast(waist, -move.normalized(), move.norm()) < infinity) ++through_walls;
        if (trail.is_out) longest_trip = std::max(longest_trip, time - trail.since);
        trail = {waist, person.activity != Activity::standing, trail.is_out ? trail.since : time};
    }

    void count_heads(const std::vector<PersonState>& people, double time) {
        std::map<std::pair<std::string, std::string>, int> heads{
            {{"child", "school"}, 0}, {{"employed", "plant"}, 0}, {{"", "house"}, 0}};
        for (const Place& place : population_.places) {
            if (!place.capacity) continue;
            const Eigen::AlignedBox2d box = place.bounds();
            const double margin = place.kind == "house" ? -0.1 : 0.15;  // m; nobody waits at the door of a house
            const Eigen::AlignedBox2d past_the_door(box.min().array() + margin, box.max().array() - margin);
            int inside = 0;
            for (std::size_t i = 0; i < people.size(); ++i) {
                if (!past_the_door.contains(people[i].position.head<2>())) continue;
                ++inside;
                ++heads[{place.kind == "house" ? "" : population_.people[i].profile, place.kind}];
            }
            over_capacity += inside > *place.capacity ? 1 : 0;
        }
        for (const auto& [who, count] : heads) {
            int& least =
                fewest.try_emplace({who.first, who.second, static_cast<int>(time / 3600)}, count).first->second;
            least = std::min(least, count);
        }
    }

    const Population& population_;
    StaticGeometry geometry_;
    std::vector<Trail> trails_;
    std::uint64_t ticks_ = 0;
};

/// SIMROB_VILLAGE_SEED chooses another day.
TEST(Village, ADayGoesAsItShould) {
    const char* seed = std::getenv("SIMROB_VILLAGE_SEED");
    Episode episode(load("extends: village\nclock: 00:00", seed != nullptr ? std::stoul(seed) : 1));
    Warden warden(episode.scenario().world);
    while (!episode.ended()) {
        warden.watch(episode.snapshot());
        episode.advance();
    }
    EXPECT_EQ(warden.through_walls, 0);
    EXPECT_EQ(warden.over_capacity, 0);
    EXPECT_LT(warden.longest_trip, 900);
    for (int hour = 0; hour < 24; ++hour) {
        const int in_rollouts = warden.fewest[{"child", "school", hour}];
        const int at_work = warden.fewest[{"employed", "plant", hour}];
        const int at_home = warden.fewest[{"", "house", hour}];
        EXPECT_EQ(in_rollouts, hour >= 8 && hour < 12 ? 160 : 0) << hour;
        EXPECT_EQ(at_work, hour >= 8 && hour < 17 ? 200 : 0) << hour;
        EXPECT_EQ(at_home == 600, hour < 7 || hour >= 22) << hour;
    }
    RecordProperty("longest_trip", static_cast<int>(warden.longest_trip));
}

TEST(Crossing, GiveWayYieldsWhereDrivingOnFails) {
    for (const std::uint64_t seed : {1, 2, 4}) {
        bool has_run_out = false;
        const auto yielding = simulate("extends: crossing", seed, {}, [&](const Snapshot& now) {
            has_run_out = has_run_out || std::ranges::count(now.population.people, 1, &PersonState::mood) > 0;
        });
        EXPECT_EQ(yielding->result().outcome, Outcome::success) << seed;
        EXPECT_TRUE(has_run_out);
        const auto heedless = simulate("extends: crossing", seed, {.params = typed({"margin=-2", "verge=-2"})});
        EXPECT_EQ(heedless->result().robots[0].reason, "it came within 0.5 m of a person") << seed;
    }
}

TEST(Airport, NavigateCrossesTheHall) {
    for (const std::uint64_t seed : {1, 2, 4}) {
        const auto run = simulate("extends: airport", seed);
        EXPECT_EQ(run->result().outcome, Outcome::success) << seed;
        EXPECT_LT(metric(*run, "closest_approach"), 1.5) << "nobody was in its way";
    }
}

TEST(Airport, EveryTravellerGetsThroughSecurity) {
    const auto run = simulate("extends: airport\nrobots: [{name: porter, remove: true}]\ntask: null\nduration: 400");
    const Snapshot last = run->snapshot();
    const Population& population = run->episode().scenario().world.population;
    for (std::size_t i = 0; i < population.people.size(); ++i) {
        if (population.people[i].profile == "visitor") continue;
        EXPECT_TRUE(last.population.people[i].arrived_at) << population.people[i].name;
    }
}

}  // namespace
}  // namespace simrob::host::test
