// simrob-worker: runs one plugin file for the host, with a private copy for each robot.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "runtime/control/plugin/plugin_controller.hpp"
#include "runtime/control/plugin/wire.hpp"
#include "runtime/platform/descriptor.hpp"
#include "runtime/platform/worker/crash_handler.hpp"

namespace simrob::host {
namespace {

void reply(std::string_view bytes) {
    if (!write_all(wire::reply_descriptor, bytes)) std::_Exit(wire::lost_link_status);
}

/// Writes a wire::Stop by hand, since a wire::Writer allocates.
void send_stop(const StopCause& cause, std::span<const std::uint64_t> stack) {
    constexpr std::size_t head = 6;
    const std::uint64_t length = (head + stack.size()) * sizeof(std::uint64_t);
    std::array<std::uint64_t, head + deepest_stack> words{
        length,       static_cast<std::uint64_t>(wire::Kind::stopped), cause.signal,
        cause.detail, static_cast<std::uint64_t>(cause.clue),          stack.size()};
    std::ranges::copy(stack, words.begin() + head);
    reply({reinterpret_cast<const char*>(words.data()), length});
}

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
            std::vector<wire::NumberedImage> images;
            request(robot, time, readings_, images);
            for (Reading& reading : readings_) {
                reading.image.reset();
            }
            for (const auto& [sensor, bytes] : images) {
                readings_.at(sensor).image = bytes;
            }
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
        reply(replies_.bytes);
        replies_.bytes.clear();
    }

    std::string path_;
    std::string image_;
    std::optional<Plugin> unused_copy_;
    CallStack stack_;  ///< of the failure that is about to be reported
    std::vector<std::unique_ptr<Controller>> controllers_;
    std::vector<Reading> readings_;
    wire::Writer replies_;
};

}  // namespace
}  // namespace simrob::host

int main() {
    for (const int descriptor : {simrob::host::wire::request_descriptor, simrob::host::wire::reply_descriptor}) {
        if (simrob::host::set_close_on_exec(descriptor)) continue;
        std::fputs("simrob starts this program to run a controller. Try: simrob run parking\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    simrob::host::report_stops(simrob::host::send_stop);
    simrob::host::Worker().serve();
    std::fflush(nullptr);
    std::_Exit(EXIT_SUCCESS);  // exit would be reported as the controller's
}
