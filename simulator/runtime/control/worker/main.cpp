// simrob-worker: runs one plugin file for the host, with a private copy for each robot.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <utility>
#include "runtime/control/plugin/plugin_controller.hpp"
#include "runtime/control/worker/crash_handler.hpp"

namespace simrob::host {
namespace {

class Worker {
public:
    /// Until the host closes its pipe.
    void serve() {
        wire::Inbox inbox(wire::request_descriptor);
        while (inbox.fill()) {
            while (std::optional<wire::Message> request = inbox.take()) {
                try {
                    answer(*request);
                } catch (const std::exception& error) {
                    replies_.message(wire::Kind::failed, wire::Failure{error.what(), "", std::exchange(stack_, {})});
                }
                send_replies();  // each at once, so that the host knows which robot a crash belongs to
            }
        }
    }

private:
    void answer(wire::Message& request) {
        std::size_t robot = 0;
        if (request.kind() == wire::Kind::step) {
            double time = 0;
            request(robot, time, readings_);
            replies_.message(wire::Kind::decided, controllers_.at(robot)->step(time, readings_));
        } else if (request.kind() == wire::Kind::load) {
            std::uint64_t seed = 0;  // a plugin's copy gets it when it starts
            request(path_, image_, seed);
            replies_.message(wire::Kind::declared, unused_copy_.emplace(path_, image_).declaration());
        } else if (request.kind() == wire::Kind::start) {
            ControllerSetup setup;
            request(setup);
            Plugin copy = unused_copy_ ? *std::exchange(unused_copy_, std::nullopt) : Plugin(path_, image_);
            controllers_.push_back(
                make_plugin_controller(std::move(copy), std::move(setup), [this] { stack_ = stack_of_failure(); }));
            replies_.message(wire::Kind::ready);
        } else {
            request(robot);
            controllers_.at(robot)->finish();
            replies_.message(wire::Kind::ready);
        }
    }

    void send_replies() {
        std::fflush(stdout);
        for (std::string_view rest = replies_.bytes; !rest.empty();) {
            const ssize_t written = TEMP_FAILURE_RETRY(write(wire::reply_descriptor, rest.data(), rest.size()));
            if (written < 0) _exit(wire::lost_link_status);
            rest.remove_prefix(written);
        }
        replies_.bytes.clear();
    }

    std::string path_;
    std::string image_;
    std::optional<Plugin> unused_copy_;
    wire::Stack stack_;  ///< of the failure that is about to be reported
    std::vector<std::unique_ptr<Controller>> controllers_;
    std::vector<Reading> readings_;
    wire::Writer replies_;
};

}  // namespace
}  // namespace simrob::host

int main() {
    for (const int descriptor : {simrob::host::wire::request_descriptor, simrob::host::wire::reply_descriptor}) {
        if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0) continue;
        std::fputs("simrob starts this program to run a controller. Try: simrob run parking\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    simrob::host::report_stops();
    simrob::host::Worker().serve();
    std::fflush(nullptr);
    _exit(EXIT_SUCCESS);  // exit would be reported as the controller's
}
