#include "micropython_board.hpp"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "core/model/errors.hpp"

namespace simrob::host::rig {

MicroPythonBoard::MicroPythonBoard(const std::filesystem::path& interpreter, const std::filesystem::path& firmware)
    : interpreter_({.arguments = {interpreter, SIMROB_MICROPYTHON_FOLDER "/boot.py", firmware},
                    .descriptors = {{standard_input, serial_in_.reading.get()},
                                    {standard_output, serial_out_.writing.get()},
                                    {3, to_board_.reading.get()},
                                    {4, from_board_.writing.get()}}}) {
    from_board_.writing = Descriptor();
    set_nonblocking(serial_in_.writing.get());
    set_nonblocking(serial_out_.reading.get());
    actions_.emplace(now_, [this] { wake(); });
}

std::vector<std::string> MicroPythonBoard::pin_names() const {
    std::vector<std::string> names(29);
    for (std::size_t pin = 0; pin < names.size(); ++pin) {
        names[pin] = fmt::format("GP{}", pin);
    }
    return names;
}

void MicroPythonBoard::run_until(Micros time) {
    while (!actions_.empty() && actions_.begin()->first <= time) {
        now_ = std::max(now_, actions_.begin()->first);
        actions_.extract(actions_.begin()).mapped()();
    }
    now_ = std::max(now_, time);
}

void MicroPythonBoard::set_level(int pin, bool is_high) {
    news_ += fmt::format("{},{},{:d} ", now_.count(), pin, is_high);
}

void MicroPythonBoard::set_volts(int /*pin*/, double /*volts*/) {
    throw SystemError("this board has no analogue input");
}

void MicroPythonBoard::receive(std::string_view bytes) {
    if (!bytes.empty()) write_some(serial_in_.writing.get(), bytes);  // what does not fit is lost, as on a real line
}

std::string MicroPythonBoard::take_output() {
    std::array<char, 4096> buffer{};
    return std::string(read_some(serial_out_.reading.get(), buffer));
}

void MicroPythonBoard::wake() {
    std::string reply;
    bool is_alive = write_all(to_board_.writing.get(), std::exchange(news_, {}) + "\n");
    for (std::array<char, 512> buffer{}; is_alive && !reply.ends_with('\n');) {
        const std::string_view part = read_some(from_board_.reading.get(), buffer);
        is_alive = !part.empty();
        reply += part;
    }
    if (!is_alive) throw SystemError("the firmware has ended: " + take_output());
    std::istringstream words(reply);
    long sleep = 0;
    words >> sleep;
    for (long pin = 0, period = 0, width = 0; words >> pin >> period >> width;) {
        set_output(static_cast<int>(pin), Micros(period), Micros(width));
    }
    schedule(now_ + Micros(sleep), [this] { wake(); });
}

void MicroPythonBoard::set_output(int pin, Micros period, Micros width) {
    Output& output = outputs_[pin];
    std::tie(output.period, output.width) = std::pair(period, width);
    if (!output.is_pulsing) pulse(output);
}

/// A new width counts from the next period on, as in the chip.
void MicroPythonBoard::pulse(Output& output) {
    drive(output, output.width > Micros());
    output.is_pulsing = output.period > Micros() && output.width > Micros();
    if (!output.is_pulsing) return;
    if (output.width < output.period) schedule(now_ + output.width, [&output] { drive(output, false); });
    schedule(now_ + output.period, [this, &output] { pulse(output); });
}

void MicroPythonBoard::drive(Output& output, bool is_high) {
    if (std::exchange(output.is_high, is_high) != is_high && output.listener) output.listener(is_high);
}

}  // namespace simrob::host::rig
