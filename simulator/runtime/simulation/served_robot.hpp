// A simulation's first robot as a device, with the same C code for its rules as a real one has.
#pragma once

#include <simrob_device.h>

#include "runtime/link/device.hpp"
#include "runtime/link/handshake.hpp"
#include "runtime/simulation/result.hpp"

namespace simrob::host {

class ServedRobot final : public Device {
public:
    /// The simulation waits until a host starts it. It must outlive this.
    ServedRobot(Simulation& simulation, Simulation::Observer observer);
    ServedRobot(const ServedRobot&) = delete;
    ServedRobot& operator=(const ServedRobot&) = delete;

    void receive(std::string_view bytes) override;
    void run_until(Micros time) override;
    std::string take_output() override { return std::exchange(output_, {}); }
    void hang_up() override;
    bool has_finished() const override { return is_abandoned_ || simulation_.done(); }

    /// The simulation's, unless the link or the host's controller failed.
    Result result() const;

private:
    std::uint32_t stamp() const { return static_cast<std::uint32_t>(now_.count()); }
    void obey();
    void send_new_samples();
    void send_sample(std::size_t part, double time, std::span<const double> values);
    void take_actuation(std::uint8_t part, SimrobFrame& values);
    void take_stop(std::uint8_t reason, const std::string& state);
    void brake(Progress progress, std::optional<Report> report = {});

    Simulation& simulation_;
    Simulation::Observer observer_;
    const RobotModel& model_;
    std::vector<Part> parts_;
    std::vector<SimrobPart> c_parts_;
    std::vector<std::uint8_t> frame_buffer_ = std::vector<std::uint8_t>(SIMROB_LONGEST_FRAME);
    SimrobDeviceSetup setup_{};
    SimrobDevice device_{};
    std::string output_;

    Micros now_{};
    std::optional<Micros> started_at_;
    std::vector<std::uint64_t> sent_counts_;  ///< of each reading
    bool is_braking_ = false;
    bool was_cut_short_ = false;  ///< stopped by the host before its controller had finished
    bool is_abandoned_ = false;   ///< before it started
    std::optional<std::pair<Outcome, std::string>> fault_;
};

}  // namespace simrob::host
