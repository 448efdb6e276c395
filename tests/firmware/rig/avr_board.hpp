// An Arduino Uno, emulated by simavr. Pins have Arduino's numbers, so that A0 is 14.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <optional>

#include "board.hpp"
#include "output_pin.hpp"

namespace simrob::host::rig {

class AvrBoard final : public Board {
public:
    static constexpr int pin_count = 20;
    static constexpr int first_analogue_pin = 14;

    explicit AvrBoard(const std::filesystem::path& firmware);
    AvrBoard(const AvrBoard&) = delete;
    AvrBoard& operator=(const AvrBoard&) = delete;
    ~AvrBoard() override;

    std::vector<std::string> pin_names() const override;
    Micros now() const override;
    void run_until(Micros time) override;
    void schedule(Micros time, std::function<void()> action) override;
    void on_change(int pin, std::function<void(bool)> listener) override;
    void set_level(int pin, bool is_high) override;
    void set_volts(int pin, double volts) override;
    /// The bytes reach the serial port one by one, as on a real line.
    void receive(std::string_view bytes) override;
    std::string take_output() override;
    void hang() override;
    std::map<std::string, std::size_t> memory_use() const override;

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
