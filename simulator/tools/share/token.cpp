#include "tools/share/token.hpp"

#include <fmt/format.h>

#include <random>

namespace simrob::host::share {

std::string new_token() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

bool is_same_token(std::string_view offered, std::string_view token) {
    if (offered.size() != token.size()) return false;
    volatile int difference = 0;  // so that the compiler cannot end the loop early
    for (std::size_t i = 0; i < token.size(); ++i) {
        difference = difference | (offered[i] ^ token[i]);
    }
    return difference == 0;
}

}  // namespace simrob::host::share
