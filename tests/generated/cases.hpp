// Seeded cases. SIMROB_CASES is how many all tests run together, and SIMROB_FIRST_CASE the number of each one's first.
#pragma once

#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "core/model/random.hpp"

namespace simrob::host::test {

/// Half of all cases have only the round numbers and right angles that people type.
class Dice {
public:
    Dice(std::uint64_t seed, const std::string& name) : stream_(seed, name), is_round_(chance(0.5)) {}

    bool chance(double probability) { return stream_.uniform() < probability; }
    int whole(int least, int most) { return least + static_cast<int>(stream_.uniform() * (most - least + 1)); }
    template <typename T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
    }

    double number(double least, double most);
    /// Each power of ten is as likely as another.
    double size(double least, double most);
    double angle();

private:
    RandomStream stream_;
    bool is_round_;
};

struct Violation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs a `share` of all cases. `check` returns false for a case that cannot be built, such as one whose robot starts
/// inside a box, and another is run in its place. It throws Violation for one that fails.
void for_each_case(double share, const std::function<bool(Dice&)>& check);

}  // namespace simrob::host::test
