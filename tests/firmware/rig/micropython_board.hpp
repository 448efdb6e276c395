// A Raspberry Pi Pico, played by the real MicroPython interpreter with the pins and the clock of
// micropython/machine.py. Its code takes no time: the clock moves only while it sleeps.
#pragma once

#include <filesystem>
#include <optional>

#include "board.hpp"
#include "runtime/platform/child_process.hpp"

namespace simrob::host::rig {

class MicroPythonBoard final : public Board {
public:
    MicroPythonBoard(const std::filesystem::path& interpreter, const std::filesystem::path& firmware);

    std::vector<std::string> pin_names() const override;
    Micros now() const override { return now_; }
    void run_until(Micros time) override;
    void schedule(Micros time, std::function<void()> action) override { actions_.emplace(time, std::move(action)); }
    void on_change(int pin, std::function<void(bool)> listener) override {
        outputs_[pin].listener = std::move(listener);
    }
    void set_level(int pin, bool is_high) override;
    void set_volts(int pin, double volts) override;
    void receive(std::string_view bytes) override;
    std::string take_output() override;
    void hang() override { news_ += "hang "; }

private:
    struct Output {
        std::function<void(bool)> listener;
        bool is_high = false;
        Micros period{};  ///< of its pulses; 0 for a steady level
        Micros width{};
        bool is_pulsing = false;
    };

    /// Tells it what has happened while it slept, and takes what it does until it sleeps again.
    void wake();
    void set_output(int pin, Micros period, Micros width);
    void pulse(Output& output);
    static void drive(Output& output, bool is_high);

    Pipe serial_in_;
    Pipe serial_out_;
    Pipe to_board_;
    Pipe from_board_;
    ChildProcess interpreter_;
    Micros now_{};
    std::multimap<Micros, std::function<void()>> actions_;
    std::map<int, Output> outputs_;
    std::string news_;
};

}  // namespace simrob::host::rig
