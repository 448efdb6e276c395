#include "core/model/parallel.hpp"

#include <latch>
#include <set>
#include <thread>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(ThreadGroup, DoesEachItemOnceHoweverFewThereAre) {
    for (const std::size_t size : {1, 2, 5}) {
        ThreadGroup threads(size);
        for (std::size_t count = 0; count < 40; ++count) {
            std::vector<int> visits(count);
            threads.for_each(count, [&](std::size_t item, std::size_t /*member*/) { ++visits.at(item); });
            EXPECT_THAT(visits, testing::Each(1));
        }
    }
}

TEST(ThreadGroup, RunsAsManyJobsAtOnceAsAskedEvenWithFewerCores) {
    const std::size_t size = usable_cores() + 2;
    std::vector<std::thread::id> ids(size);
    std::latch all_busy(static_cast<std::ptrdiff_t>(size));
    ThreadGroup(size).for_each_in_order(size, [&](std::size_t /*item*/, std::size_t slot) {
        ids.at(slot) = std::this_thread::get_id();
        all_busy.arrive_and_wait();
    });
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), size);
    EXPECT_THAT(ids, testing::Contains(std::this_thread::get_id()));
}

TEST(ThreadGroup, ThrowsTheErrorOfTheLowestItemAndCarriesOn) {
    ThreadGroup threads(3);
    const auto fail_from = [&](std::size_t first) {
        return error_of<std::runtime_error>([&] {
            threads.for_each(30, [&](std::size_t item, std::size_t /*member*/) {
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
