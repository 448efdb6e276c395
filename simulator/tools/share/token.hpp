// The secret that admits a guest to a seat.
#pragma once

#include <string>
#include <string_view>

namespace simrob::host::share {

/// 128 bits from the system's source of randomness, in hexadecimal. It does not depend on the run's seed.
std::string new_token();

/// The time that it takes does not tell how much of `offered` is right.
bool is_same_token(std::string_view offered, std::string_view token);

}  // namespace simrob::host::share
