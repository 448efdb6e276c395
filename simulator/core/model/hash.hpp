// A running 64-bit fingerprint. Not cryptographic.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace simrob::host {

class Hash {
public:
    /// Mixes with the SplitMix64 finaliser, so that every input bit reaches every output bit.
    void add_word(std::uint64_t word) {
        std::uint64_t mixed = (state_ ^ word) + 0x9e3779b97f4a7c15U;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        state_ = mixed ^ (mixed >> 31U);
    }

    void add_bytes(std::string_view bytes) {
        add_word(bytes.size());
        for (std::size_t start = 0; start < bytes.size(); start += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes.data() + start, std::min(sizeof word, bytes.size() - start));
            add_word(word);
        }
    }

    /// Each number is only stirred in, which still cannot cancel a difference in one of them.
    void add_numbers(std::span<const double> numbers) {
        std::uint64_t stirred = numbers.size();
        for (const double number : numbers) {
            stirred = std::rotl((stirred ^ std::bit_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15U, 29);
        }
        add_word(stirred);
    }

    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

}  // namespace simrob::host
