#include "core/model/thread_team.hpp"

#include <latch>
#include <set>
#include <thread>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(ThreadTeam, DoesEachItemOnceHoweverFewThereAre) {
    for (const std::size_t size : {1, 2, 5}) {
        ThreadTeam team(size);
        for (std::size_t count = 0; count < 40; ++count) {
            std::vector<int> visits(count);
            team.share(count, [&](std::size_t item, std::size_t /*member*/) { ++visits.at(item); });
            EXPECT_THAT(visits, testing::Each(1));
        }
    }
}

TEST(ThreadTeam, GivesEachMemberAThreadOfItsOwn) {
    ThreadTeam team(3);
    std::vector<std::thread::id> threads(3);
    std::latch all_busy(3);
    team.share(3, [&](std::size_t /*item*/, std::size_t member) {
        threads.at(member) = std::this_thread::get_id();
        all_busy.arrive_and_wait();
    });
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 3);
    EXPECT_THAT(threads, testing::Contains(std::this_thread::get_id()));
}

TEST(ThreadTeam, ThrowsTheErrorOfTheLowestItemAndCarriesOn) {
    ThreadTeam team(3);
    const auto fail_from = [&](std::size_t first) {
        return error_of<std::runtime_error>([&] {
            team.share(30, [&](std::size_t item, std::size_t /*member*/) {
                if (item >= first) throw std::runtime_error(std::to_string(item));
            });
        });
    };
    EXPECT_EQ(fail_from(15), "15");
    EXPECT_EQ(fail_from(2), "2");
    EXPECT_EQ(fail_from(30), "no error");
}

}  // namespace
}  // namespace simrob::host::test
