// Where a queue stands when walls are in its way.
#include "people/fixture.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// `count` people come one by one from `start` to a counter that serves each for `service` seconds.
std::string queue_of(int count, const std::string& line, const std::string& start, double service = 1000) {
    return fmt::format(R"(
people: [{{repeat: {}, at: {}, route: [{{wait: 3 * $index}}, {{use: till}}, {}]}}]
smart_objects:
  - name: till
    at: [-1, 0]
    queue: {}
    states:
      - {{name: free, next: {{user: true, to: busy}}}}
      - {{name: busy, next: {{after: {}, to: paid}}}}
      - {{name: paid, done: true, next: {{to: free}}}})",
                       count, start, start, line, service);
}

/// The least and the greatest distance from a person to the nearest other.
std::pair<double, double> queue_gaps(const Play& play) {
    std::vector<double> gaps;
    for (std::size_t one = 0; one < play.now.people.size(); ++one) {
        double& gap = gaps.emplace_back(infinity);
        for (std::size_t other = 0; other < play.now.people.size(); ++other) {
            if (other != one) gap = std::min(gap, (play.at(one) - play.at(other)).norm());
        }
    }
    return {std::ranges::min(gaps), std::ranges::max(gaps)};
}

TEST(Queue, BendsAlongAWallAtAnyAngle) {
    check_property(8, [] {
        const int yaw = 15 * any_int(-3, 4);
        const double distance = any_real(2, 4);
        Play play(among(fmt::format("{{box: [0.2, 16, 2], at: [{}, 0, 1], yaw: {}deg}}", distance, yaw)) +
                  queue_of(10, "[[0, 0], [1, 0]]", "[-6, $index - 5]"));
        play.run(60);
        const Vec2 normal(std::cos(yaw * degree), std::sin(yaw * degree));
        for (std::size_t i = 0; i < 10; ++i) {
            RC_ASSERT(play.person(i).activity == Activity::queueing);
            RC_ASSERT((play.at(i) - Vec2(distance, 0)).dot(normal) < -0.1);
        }
        const auto [least, most] = queue_gaps(play);
        RC_ASSERT(least > 0.45 && most < 1.05);
    });
}

TEST(Queue, KeepsToItsSideOfAShortWall) {
    Play play(among(wall(2.9, -2, 3.1, 2)) + queue_of(10, "[[0, 0], [1, 0]]", "[-3, $index - 5]"));
    play.run(50);
    for (std::size_t i = 0; i < 10; ++i) {
        EXPECT_LT(play.at(i).x(), 2.7) << i;
    }
    EXPECT_GT(queue_gaps(play).first, 0.45);
}

TEST(Queue, BendsAtObjectsThatCouldMove) {
    for (const char* keys : {"mass: 500", "path: {points: [[3.1, 0, 1], [4, 0, 1]], speed: 0.001}"}) {
        Play play(among(fmt::format("{{box: [0.4, 4, 2], at: [3.1, 0, 1], {}}}", keys)) +
                  queue_of(8, "[[0, 0], [1, 0]]", "[-3, $index - 5]"));
        play.run(50);
        for (std::size_t i = 0; i < 8; ++i) {
            EXPECT_LT(play.at(i).x(), 2.8) << i;
        }
        EXPECT_GT(queue_gaps(play).first, 0.45);
        EXPECT_LT(queue_gaps(play).second, 1.05);
    }
}

TEST(Queue, GoesRoundWhatStandsBetweenItsPoints) {
    Play play(among(wall(2, -1, 2.2, 1)) + queue_of(9, "[[0, 0], [6, 0]]", "[10, $index - 4]"));
    play.run(60);
    // Round the wall's end at (2.1, 1.2) and on to the last point, the line is 6.5 m long. The ninth is 6 m along it.
    EXPECT_LT((play.at(8) - Vec2(5.5, 0)).norm(), 0.5);
    EXPECT_GT(queue_gaps(play).first, 0.45);
    EXPECT_LT(queue_gaps(play).second, 1.05);
}

TEST(Queue, StaysInARoomThatItsLastPointIsOutside) {
    const std::string room = wall(-6, -4.2, 3, -4) + wall(-6, 4, 3, 4.2) + wall(-6.2, -4, -6, 4) + wall(3, -4, 3.2, 4);
    Play play(among(room) + queue_of(14, "[[0, 0], [8, 0]]", "[-5, $index / 2 - 3.2]"));
    play.run(70);
    EXPECT_GT(queue_gaps(play).first, 0.45);
    EXPECT_LT(queue_gaps(play).second, 1.05);
}

TEST(Queue, EndsInADeadEndAndStillServesEveryone) {
    const std::string alcove = wall(0.5, 0.6, 2, 0.8) + wall(0.5, -0.8, 2, -0.6) + wall(2, -0.8, 2.2, 0.8);
    Play play(among(alcove) + queue_of(8, "[[0, 0], [1, 0]]", "[-7, $index - 4]", 12));
    play.run(35);
    EXPECT_GT(queue_gaps(play).first, 0.3);
    EXPECT_EQ(play.run(150).arrivals().size(), 8U);
}

}  // namespace
}  // namespace simrob::host::test
