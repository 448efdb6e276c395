// An Arduino Uno, emulated by simavr. Pins have Arduino's numbers, so that A0 is 14.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <optional>

#include "output_pin.hpp"
#include "runtime/link/device.hpp"

namespace simrob::host::rig {

class Board {
public:
    static constexpr int pin_count = 20;
    static constexpr int first_analogue_pin = 14;

    explicit Board(const std::filesystem::path& firmware);
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    ~Board();

    Micros now() const;
    void run_until(Micros time);
    /// `action` happens during a later `run_until`.
    void schedule(Micros time, std::function<void()> action);

    /// `listener` gets the new level whenever the firmware changes this pin.
    void on_change(int pin, std::function<void(bool)> listener);
    void set_level(int pin, bool is_high);
    void set_volts(int pin, double volts);

    /// The bytes reach the serial port one by one, as on a real line.
    void receive(std::string_view bytes);
    std::string take_output();

    /// Sends the sketch into an endless loop.
    void hang();

    std::size_t program_bytes() const { return program_bytes_; }
    std::size_t variable_bytes() const { return variable_bytes_; }
    /// The most so far.
    std::size_t stack_bytes() const;

private:
    void load(const std::filesystem::path& firmware);
    void connect_serial_port();
    void run_instructions();
    static std::uint64_t do_due_actions(avr_t* avr, std::uint64_t cycle, void* board);

    avr_t* avr_;
    std::list<OutputPin> outputs_;
    std::array<std::optional<bool>, pin_count> outside_levels_;  ///< of the pins that hardware drives
    std::multimap<Micros, std::function<void()>> actions_;
    Micros line_free_at_{};
    std::string output_;
    std::size_t program_bytes_ = 0;
    std::size_t variable_bytes_ = 0;
};

}  // namespace simrob::host::rig
