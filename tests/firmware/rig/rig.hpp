// A board whose pins are wired to the first robot of an episode.
#pragma once

#include <nlohmann/json.hpp>

#include "core/episode/episode.hpp"
#include "inputs.hpp"
#include "outputs.hpp"

namespace simrob::host::rig {

class Rig final : public Device {
public:
    /// `board` must outlive it.
    Rig(Board& board, Scenario scenario, const Value& wiring);

    void receive(std::string_view bytes) override { board_.receive(bytes); }
    void run_until(Micros time) override;
    std::string take_output() override { return board_.take_output(); }
    void hang_up() override { hung_up_at_ = board_.now(); }
    bool has_finished() const override { return episode_.ended(); }

    /// The truth about the run, and what the firmware did at its pins.
    nlohmann::json report() const;

    Micros hang_at = Micros::max();  ///< when the sketch is to get stuck

private:
    struct WiredInput {
        std::size_t sensor;
        std::unique_ptr<Input> hardware;
    };

    void wire(const Value& item);
    void step_episode();
    Command command_from_pins() const;
    void log_step();

    Board& board_;
    Episode episode_;
    std::map<std::string, Motor> motors_;       ///< `left` and `right`, or `drive`
    std::map<std::string, HobbyServo> servos_;  ///< `steering`, and those of the robot file
    std::vector<WiredInput> inputs_;
    Micros stepped_to_{};  ///< the episode runs up to a step ahead of the board
    std::optional<Micros> hung_up_at_;
    std::map<std::string, std::vector<double>> log_;  ///< a value for each step
};

}  // namespace simrob::host::rig
