// Random numbers. Each source of chance has its own stream, so that adding one never disturbs another.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace simrob::host {

/// The generator xoshiro256++ of Blackman and Vigna, keyed by a seed and a name.
class RandomStream {
public:
    using result_type = std::uint64_t;

    RandomStream(std::uint64_t seed, std::string_view name);

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return UINT64_MAX; }
    result_type operator()();

    double uniform();  ///< in [0, 1)
    double normal();   ///< mean 0, standard deviation 1

private:
    std::array<std::uint64_t, 4> state_{};
};

}  // namespace simrob::host
