#include "core/model/random.hpp"

#include <bit>
#include <boost/random/normal_distribution.hpp>

#include "core/model/hash.hpp"

namespace simrob::host {

RandomStream::RandomStream(std::uint64_t seed, std::string_view name) {
    Hash key;
    key.add_word(seed);
    for (const char letter : name) {
        key.add_word(static_cast<unsigned char>(letter));
    }
    for (std::uint64_t& word : state_) {
        key.add_word(0);
        word = key.value();
    }
}

RandomStream::result_type RandomStream::operator()() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

double RandomStream::uniform() {
    return static_cast<double>((*this)() >> 11U) * 0x1p-53;
}

double RandomStream::normal() {
    // Unlike the standard library's, Boost's algorithm is the same under every compiler.
    return boost::random::normal_distribution<double>()(*this);
}

}  // namespace simrob::host
