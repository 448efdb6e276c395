#include "output_pin.hpp"

#include <string_view>
#include <utility>
#include <vector>

namespace simrob::host::rig {
namespace {

/// Each of simavr's peripherals is a C struct that begins with an avr_io_t.
template <typename Peripheral>
std::vector<Peripheral*> peripherals(const avr_t* avr, std::string_view kind) {
    std::vector<Peripheral*> found;
    for (avr_io_t* io = avr->io_port; io != nullptr; io = io->next) {
        if (io->kind == kind) found.push_back(reinterpret_cast<Peripheral*>(io));
    }
    return found;
}

}  // namespace

OutputPin::OutputPin(avr_t* avr, char port, int bit, std::function<void(bool)> listener)
    : avr_(avr), bit_(bit), listener_(std::move(listener)) {
    for (const avr_ioport_t* candidate : peripherals<avr_ioport_t>(avr, "port")) {
        if (candidate->name == port) port_ = candidate;
    }
    follow_register(port_->r_port);
    follow_register(port_->r_ddr);
    for (avr_timer_t* timer : peripherals<avr_timer_t>(avr, "timer")) {
        for (const int channel : {AVR_TIMER_COMPA, AVR_TIMER_COMPB}) {
            const avr_regbit_t pin = timer->comp[channel].com_pin;
            if (pin.reg == port_->r_port && pin.bit == bit) follow_timer(*timer, channel);
        }
    }
}

void OutputPin::follow_timer(avr_timer_t& timer, int channel) {
    comparator_ = &timer.comp[channel];
    follow_register(comparator_->com.reg);

    const auto take_level = [](avr_irq_t* /*line*/, std::uint32_t level, void* self) {
        auto& pin = *static_cast<OutputPin*>(self);
        pin.timer_is_high_ = (level & 1U) != 0;
        pin.refresh();
    };
    avr_irq_register_notify(timer.io.irq + TIMER_IRQ_OUT_COMP + channel, take_level, this);

    // In the mode that servos use, simavr 1.6 announces a new pulse width but goes on with the old one.
    const auto take_width = [](avr_irq_t* /*line*/, std::uint32_t counts, void* changed) {
        auto& comparator = *static_cast<avr_timer_comp_t*>(changed);
        comparator.comp_cycles = (counts + 1) * comparator.timer->tov_cycles / (comparator.timer->tov_top + 1);
    };
    avr_irq_register_notify(timer.io.irq + TIMER_IRQ_OUT_PWM0 + channel, take_width, comparator_);
}

void OutputPin::follow_register(avr_io_addr_t address) {
    const auto notice = [](avr_irq_t* /*line*/, std::uint32_t /*value*/, void* self) {
        static_cast<OutputPin*>(self)->refresh();
    };
    avr_irq_register_notify(avr_iomem_getirq(avr_, address, nullptr, AVR_IOMEM_IRQ_ALL), notice, this);
}

void OutputPin::refresh() {
    const auto is_set_in = [this](avr_io_addr_t address) { return (avr_->data[address] >> bit_ & 1) != 0; };
    const bool timer_drives_it = comparator_ != nullptr && avr_regbit_get(avr_, comparator_->com) != 0;
    const bool is_high = is_set_in(port_->r_ddr) && (timer_drives_it ? timer_is_high_ : is_set_in(port_->r_port));
    if (std::exchange(is_high_, is_high) != is_high) listener_(is_high);
}

}  // namespace simrob::host::rig
