#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace simrob::host::test {
namespace {

std::atomic<int> whole_at_the_end = 0;

thread_local int mark = 0;  // if its storage has been freed, reading it makes a new one, which is 0

struct Witness {
    ~Witness() { whole_at_the_end += mark; }
};

TEST(ThreadExit, AThreadsVariablesLastUntilTheirDestructorsHaveRun) {
    constexpr int count = 50;
    for (int i = 0; i < count; ++i) {
        std::thread([] {
            mark = 1;
            [[maybe_unused]] thread_local const Witness witness;
        }).join();
    }
    EXPECT_EQ(whole_at_the_end, count);
}

}  // namespace
}  // namespace simrob::host::test
