#include "runtime/platform/child_process.hpp"

#include <random>
#include <thread>

#include "platform/pipes.hpp"
#include "runtime/control/worker_process.hpp"
#include "runtime/platform/process_meters.hpp"
#include "runtime/platform/process_tree.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace simrob::host::test {
namespace {

/// `say` prints a text without changing its line ends.
Launch python(const std::string& script) {
    return {
        {chosen_python(), "-S", "-c", "import os, sys, time\ndef say(text): os.write(1, text.encode())\n" + script}};
}

TEST(ChildProcess, TellsItsExitStatus) {
    EXPECT_EQ(ChildProcess(python("sys.exit(7)")).wait(ample_time).value().exit_status, 7);
    EXPECT_FALSE(ChildProcess(python("time.sleep(1000)")).wait(0.01));
    EXPECT_THAT(error_of<SystemError>([] { ChildProcess({{"no-such-program"}}); }),
                mentions("cannot start 'no-such-program'"));
}

TEST(ChildProcess, IsChargedWithItsOwnProcessorTimeAndNoOtherProcesses) {
    const ChildProcess idle(python("time.sleep(1000)"));
    ChildProcess busy(python("while time.process_time() < 20: pass"));
    UsageClock idle_clock(idle.id());
    UsageClock busy_clock(busy.id());
    while (busy_clock.total() < idle_clock.total() + 0.2)
        ASSERT_FALSE(busy.wait(0.05)) << "it has used 20 s, and none was counted";
}

TEST(ChildProcess, GetsAnyArgumentsUnchanged) {
    constexpr std::array pieces{"a", " ", "\t", "\"", "\\", "\\", "'", "$x", "%PATH%", "^", "&", "*", "é", "机"};
    std::mt19937 random(1);
    Launch launch = python("say(''.join(f'<{word}>' for word in sys.argv[1:]))");
    std::string expected;
    for (int count = 0; count < 500; ++count) {
        std::string& word = launch.arguments.emplace_back();
        for (auto left = random() % 6; left > 0; --left) {
            word += pieces.at(random() % pieces.size());
        }
        expected += "<" + word + ">";
    }
    EXPECT_EQ(output_of(launch, ample_time), expected);
}

TEST(ChildProcess, GetsItsFolderAndVariables) {
    const Scratch scratch;
    Launch launch = python("say(open('note').read() + os.environ['A'])");
    launch.folder = std::filesystem::path(scratch.write("meu robô/note", "here ")).parent_path();
    launch.environment = {{"A", "1"}, {"A", "x=ç:z"}};
    EXPECT_EQ(output_of(launch, ample_time), "here x=ç:z");
}

TEST(ChildProcess, TakesWhatItStartedWithIt) {
    for (const bool ends_first : {false, true}) {
        Pipe held;
        Launch launch = python(
            "import subprocess\n"
            "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(1000)'], stdout=1)\n"
            "say('!')\n" +
            std::string(ends_first ? "os._exit(0)" : "child.wait()"));
        launch.descriptors = {{standard_output, held.writing.get()}};
        {
            ChildProcess child(launch);
            std::array<char, 1> byte{};
            ASSERT_TRUE(wait_until_ready({{held.reading.get()}}, ample_time));
            ASSERT_EQ(read_some(held.reading.get(), byte), "!");
            EXPECT_EQ(child.wait(ends_first ? ample_time : 0).has_value(), ends_first);
            EXPECT_TRUE(ends_first || ProcessTree(child.id()).processes().size() >= 2);
        }
        EXPECT_TRUE(falls_silent(held));
    }
}

TEST(ChildProcess, OutlivesTheThreadThatStartedIt) {
    for (const bool on_terminal : {false, true}) {
        Launch launch = python("time.sleep(1000)");
        launch.on_terminal = on_terminal;
        std::optional<ChildProcess> child;
        std::thread([&] { child.emplace(launch); }).join();
        EXPECT_FALSE(child->wait(0.1));
    }
}

TEST(SocketPair, SendingToAReaderThatHasGoneOnlyFails) {
    SocketPair pair;
    EXPECT_TRUE(send_all(pair.writing.get(), "a"));
    pair.reading = Descriptor();
    EXPECT_FALSE(send_all(pair.writing.get(), "b"));
}

}  // namespace
}  // namespace simrob::host::test
