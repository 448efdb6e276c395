#include "generated/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/model/math.hpp"

namespace simrob::host::test {
namespace {

int setting(const char* name, int usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : usual;
}

}  // namespace

double Dice::number(double least, double most) {
    const double exact = least + stream_.uniform() * (most - least);
    if (!is_round_ || most <= least) return exact;
    const double steps = std::pow(10, -std::floor(std::log10((most - least) / 4)));
    return std::clamp(std::round(exact * steps) / steps, least, most);
}

double Dice::size(double least, double most) {
    const double exact = least * std::pow(most / least, stream_.uniform());
    if (!is_round_) return exact;
    const double steps = std::pow(10, -std::floor(std::log10(exact)));
    return std::clamp(std::round(exact * steps) / steps, least, most);
}

double Dice::angle() {
    if (!is_round_) return number(-pi, pi);
    return one_of({0, 0, 0, 90, 90, -90, 180, 45, -45, 30}) * degree;
}

void for_each_case(double share, const std::function<bool(Dice&)>& check) {
    constexpr int most_reported = 5;
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const int wanted = static_cast<int>(std::ceil(share * setting("SIMROB_CASES", 2000)));
    const int first = setting("SIMROB_FIRST_CASE", 0);
    int run = 0;
    int failed = 0;
    for (int number = first; run < wanted && number < first + 20 * wanted + 100; ++number) {
        Dice dice(number, test.name());
        try {
            run += check(dice) ? 1 : 0;
        } catch (const std::exception& violation) {
            ++run;
            if (++failed <= most_reported)
                ADD_FAILURE() << "SIMROB_CASES=1 SIMROB_FIRST_CASE=" << number << ": " << violation.what();
        }
    }
    EXPECT_EQ(run, wanted) << "too few cases could be built";
    std::cout << test.name() << ": " << failed << " of " << run << " cases failed\n";
}

}  // namespace simrob::host::test
