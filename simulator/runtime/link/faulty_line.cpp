#include "runtime/link/faulty_line.hpp"

namespace simrob::host {

void FaultyLine::put(std::string_view bytes, Micros now) {
    splitter_.split(bytes, [&](std::string frame) { pass_on(std::move(frame), now); });
}

void FaultyLine::pass_on(std::string frame, Micros now) {
    if (now + faults_.delay >= faults_.cut_at || chance_.uniform() < faults_.loss) return;
    if (chance_.uniform() < faults_.corruption) {
        // A burst of up to three wrong bytes, anywhere.
        const std::size_t first = chance_() % frame.size();
        const std::size_t end = std::min<std::size_t>(first + 1 + chance_() % 3, frame.size());
        for (std::size_t i = first; i < end; ++i) {
            frame[i] = static_cast<char>(frame[i] ^ static_cast<char>(1 + chance_() % 255));
        }
    }
    under_way_.emplace_back(now + faults_.delay, std::move(frame));
}

std::string FaultyLine::take(Micros now) {
    std::string bytes;
    for (; !under_way_.empty() && under_way_.front().first <= now; under_way_.pop_front()) {
        bytes += under_way_.front().second;
    }
    return bytes;
}

}  // namespace simrob::host
