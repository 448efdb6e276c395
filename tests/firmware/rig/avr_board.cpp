#include "avr_board.hpp"

#include <avr_adc.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <fmt/format.h>
#include <sim_avr.h>
#include <sim_elf.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/model/errors.hpp"

namespace simrob::host::rig {
namespace {

constexpr std::uint64_t cycles_per_microsecond = 16;
constexpr Micros byte_time{87};            // at 115,200 baud
constexpr std::uint8_t unused_ram = 0xA5;  // what RAM is filled with, to see later how far the stack has come

struct Port {
    char name;
    int first_pin;
    int pin_count;
};

Port port_of(int pin) {
    if (pin < 8) return {'D', 0, 8};
    return pin < AvrBoard::first_analogue_pin ? Port{'B', 8, 6} : Port{'C', AvrBoard::first_analogue_pin, 6};
}

std::uint64_t cycle_at(Micros time) {
    return time.count() * cycles_per_microsecond;
}

/// A sleeping processor skips to the next timer. This one goes off in every cycle, and so holds it back.
std::uint64_t hold_back(avr_t* /*avr*/, std::uint64_t cycle, void* /*nothing*/) {
    return cycle + 1;
}

}  // namespace

AvrBoard::AvrBoard(const std::filesystem::path& firmware) : avr_(avr_make_mcu_by_name("atmega328p")) {
    avr_init(avr_);
    load(firmware);
    avr_->frequency = cycles_per_microsecond * 1'000'000;
    avr_->vcc = avr_->avcc = 5000;  // mV
    connect_serial_port();

    // For speed: never wait for the wall clock, run many instructions in a call, and do not poll pins 2 and 3.
    avr_->sleep = [](avr_t* /*avr*/, std::uint64_t /*cycles*/) {};
    avr_->run_cycle_limit = 1000;
    avr_extint_set_strict_lvl_trig(avr_, 0, 0);
    avr_extint_set_strict_lvl_trig(avr_, 1, 0);
}

AvrBoard::~AvrBoard() {
    avr_terminate(avr_);
}

void AvrBoard::load(const std::filesystem::path& firmware) {
    elf_firmware_t image{};
    if (elf_read_firmware(firmware.c_str(), &image) != 0) throw SystemError("cannot read " + firmware.string());
    avr_load_firmware(avr_, &image);
    program_bytes_ = image.flashsize;
    variable_bytes_ = image.datasize + image.bsssize;
    std::fill(avr_->data + avr_->ioend + 1, avr_->data + avr_->ramend + 1, unused_ram);
}

void AvrBoard::connect_serial_port() {
    std::uint32_t no_flags = 0;  // or simavr would print the output, and sleep when the firmware polls
    avr_ioctl(avr_, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    const auto keep = [](avr_irq_t* /*line*/, std::uint32_t byte, void* output) {
        static_cast<std::string*>(output)->push_back(static_cast<char>(byte));
    };
    avr_irq_register_notify(avr_io_getirq(avr_, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), keep, &output_);
}

std::vector<std::string> AvrBoard::pin_names() const {
    std::vector<std::string> names(pin_count);
    for (int pin = 0; pin < pin_count; ++pin) {
        names[pin] = pin < first_analogue_pin ? fmt::format("D{}", pin) : fmt::format("A{}", pin - first_analogue_pin);
    }
    return names;
}

Micros AvrBoard::now() const {
    return Micros(avr_->cycle / cycles_per_microsecond);
}

void AvrBoard::run_until(Micros time) {
    if (time <= now()) return;
    avr_cycle_timer_register(avr_, cycle_at(time) - avr_->cycle, hold_back, nullptr);
    while (avr_->cycle < cycle_at(time)) {
        run_instructions();
    }
    avr_cycle_timer_cancel(avr_, hold_back, nullptr);
}

void AvrBoard::run_instructions() {
    const int state = avr_run(avr_);
    if (state == cpu_Crashed) throw SystemError("the firmware crashed");
    // A real chip would start a conversion, which simavr does not.
    constexpr std::size_t adc_control = 0x7A;
    constexpr std::uint8_t adc_enabled = 0x80;
    if (state == cpu_Sleeping && (avr_->data[adc_control] & adc_enabled) != 0)
        throw SystemError("the firmware sleeps with the ADC on, and so may read the wrong pin");
    if (state == cpu_Done) avr_->cycle += cycles_per_microsecond;  // it sleeps for ever, with interrupts off
}

void AvrBoard::schedule(Micros time, std::function<void()> action) {
    actions_.emplace(time, std::move(action));
    const std::uint64_t first = std::max(cycle_at(actions_.begin()->first), avr_->cycle + 1);
    avr_cycle_timer_register(avr_, first - avr_->cycle, do_due_actions, this);
}

/// Returns the cycle in which to be called again, or 0.
std::uint64_t AvrBoard::do_due_actions(avr_t* avr, std::uint64_t /*cycle*/, void* board) {
    auto& actions = static_cast<AvrBoard*>(board)->actions_;
    while (!actions.empty() && cycle_at(actions.begin()->first) <= avr->cycle) {
        actions.extract(actions.begin()).mapped()();
    }
    return actions.empty() ? 0 : cycle_at(actions.begin()->first);
}

void AvrBoard::on_change(int pin, std::function<void(bool)> listener) {
    const Port port = port_of(pin);
    outputs_.emplace_back(avr_, port.name, pin - port.first_pin, std::move(listener));
}

void AvrBoard::set_level(int pin, bool is_high) {
    outside_levels_.at(pin) = is_high;

    // Unless simavr knows that something holds the pin, each write to its port lets the pull-up win.
    const Port port = port_of(pin);
    std::uint8_t driven = 0;
    std::uint8_t high = 0;
    for (int bit = 0; bit < port.pin_count; ++bit) {
        const std::optional<bool> level = outside_levels_[port.first_pin + bit];
        if (level.has_value()) driven |= 1U << bit;
        if (level.value_or(false)) high |= 1U << bit;
    }
    avr_ioport_external_t outside{.mask = driven, .value = high};
    avr_ioctl(avr_, AVR_IOCTL_IOPORT_SET_EXTERNAL(port.name), &outside);
    avr_raise_irq(avr_io_getirq(avr_, AVR_IOCTL_IOPORT_GETIRQ(port.name), pin - port.first_pin), is_high ? 1 : 0);
}

void AvrBoard::set_volts(int pin, double volts) {
    avr_raise_irq(avr_io_getirq(avr_, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + pin - first_analogue_pin),
                  static_cast<std::uint32_t>(std::lround(1000 * volts)));
}

void AvrBoard::receive(std::string_view bytes) {
    avr_irq_t* input = avr_io_getirq(avr_, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
    for (const char byte : bytes) {
        line_free_at_ = std::max(line_free_at_, now()) + byte_time;
        schedule(line_free_at_, [input, byte] { avr_raise_irq(input, static_cast<std::uint8_t>(byte)); });
    }
}

std::string AvrBoard::take_output() {
    return std::exchange(output_, {});
}

void AvrBoard::hang() {
    while (avr_->state != cpu_Sleeping) {  // so that it hangs in its main loop, and not in an interrupt
        run_instructions();
    }
    constexpr std::array<std::uint8_t, 2> jump_to_itself{0xFF, 0xCF};
    std::ranges::copy(jump_to_itself, avr_->flash + avr_->pc);
}

std::map<std::string, std::size_t> AvrBoard::memory_use() const {
    const std::uint8_t* after_variables = avr_->data + avr_->ioend + 1 + variable_bytes_;
    const std::uint8_t* end = avr_->data + avr_->ramend + 1;
    const auto* deepest = std::find_if(after_variables, end, [](std::uint8_t byte) { return byte != unused_ram; });
    return {{"program_bytes", program_bytes_}, {"variable_bytes", variable_bytes_}, {"stack_bytes", end - deepest}};
}

}  // namespace simrob::host::rig
