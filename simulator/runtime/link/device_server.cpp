#include "runtime/link/device_server.hpp"

#include <optional>

namespace simrob::host {
namespace {

using namespace std::chrono_literals;

class DeviceServer {
public:
    DeviceServer(Device& device, Connection& connection, const DeviceServerOptions& options)
        : device_(device),
          connection_(connection),
          is_lockstep_(options.lockstep),
          inwards_(options.faults, RandomStream(options.seed, "link/to device")),
          outwards_(options.faults, RandomStream(options.seed, "link/to host")) {}

    /// A host gets a second to hear that the device has finished.
    bool is_over() const { return finished_at_ && (has_hung_up_ || now_ - *finished_at_ > 1s); }

    void work_a_little() {
        if (has_hung_up_) {
            run_until(now_ + slice);
            return;
        }
        try {
            is_lockstep_ ? follow_host() : follow_wall_clock();
        } catch (const LinkError&) {
            has_hung_up_ = true;
            device_.hang_up();
        }
    }

private:
    static constexpr Micros slice = 5ms;
    static constexpr Micros idle_wait = 20ms;

    void follow_wall_clock() {
        const std::string bytes = connection_.receive(started_at_ ? slice / 2 : idle_wait);
        if (!started_at_ && bytes.empty()) return;
        const auto wall = std::chrono::steady_clock::now();
        if (!started_at_) started_at_ = wall;
        // What arrived while this process was held up may have come in good time, so time catches up gently.
        inwards_.put(bytes, now_);
        run_until(std::min(std::chrono::duration_cast<Micros>(wall - *started_at_), now_ + 4 * slice));
    }

    void follow_host() {
        splitter_.split(connection_.receive(idle_wait), [this](const std::string& bytes) {
            std::optional<Micros> until;
            decoder_.decode(bytes, [&](SimrobFrame frame) {
                if (frame.type == SIMROB_ADVANCE) until = read_time(frame, now_);
            });
            is_led_ = is_led_ || until;
            if (is_led_ && !until) {
                inwards_.put(bytes, now_);
                return;
            }
            if (until) run_until(*until);
            clock_.write(SIMROB_CLOCK, now_);
            connection_.send(clock_.take());
        });
    }

    void run_until(Micros time) {
        device_.receive(inwards_.take(now_));
        outwards_.put(device_.take_output(), now_);
        while (now_ < time) {
            now_ = std::min(now_ + slice, time);
            device_.run_until(now_);
            device_.receive(inwards_.take(now_));
            outwards_.put(device_.take_output(), now_);
        }
        if (const std::string bytes = outwards_.take(now_); !has_hung_up_) connection_.send(bytes);
        if (!finished_at_ && device_.has_finished()) finished_at_ = now_;
    }

    Device& device_;
    Connection& connection_;
    bool is_lockstep_;
    FaultyLine inwards_;
    FaultyLine outwards_;
    Micros now_{};
    std::optional<Micros> finished_at_;
    bool has_hung_up_ = false;
    std::optional<std::chrono::steady_clock::time_point> started_at_;  ///< when the host was first heard

    // For lockstep.
    bool is_led_ = false;  ///< the host has begun to keep time
    FrameSplitter splitter_;
    FrameDecoder decoder_;
    FrameWriter clock_;
};

}  // namespace

void serve_device(Device& device, Connection& connection, const DeviceServerOptions& options,
                  const std::function<bool()>& should_stop) {
    for (DeviceServer stand(device, connection, options); !stand.is_over() && !should_stop();) {
        stand.work_a_little();
    }
}

}  // namespace simrob::host
