#include "simrob/encoder.hpp"

#include <util/atomic.h>

namespace simrob {

void Encoder::begin() {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        watch(a_);
        watch(b_);
        quarter_ = read_quarter();
    }
}

int32_t Encoder::count() const {
    int32_t count = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {  // or the interrupt might change it between two of its bytes
        count = count_;
    }
    return count;
}

/// Going forwards, A and B are 00, 10, 11 and 01 in the four quarters of a cycle.
uint8_t Encoder::read_quarter() const {
    if (b_.is_high()) return a_.is_high() ? 2 : 3;
    return a_.is_high() ? 1 : 0;
}

void Encoder::check_pins() {
    const uint8_t quarter = read_quarter();
    const uint8_t quarters_on = (quarter - quarter_) & 3;
    if (quarters_on == 1) ++count_;
    if (quarters_on == 3) --count_;
    quarter_ = quarter;
}

}  // namespace simrob
