// Reads the structs that a plugin fills in, whichever release of the SDK it was built with.
#pragma once

#include <fmt/core.h>
#include <simrob/controller.h>

#include <cstddef>
#include <cstring>

#include "core/model/errors.hpp"

namespace simrob::host {

/// Where each struct's last field ended in the first release. These never change.
template <typename Struct>
inline constexpr std::size_t first_size = 0;
template <>
inline constexpr std::size_t first_size<SimrobPlugin> = offsetof(SimrobPlugin, destroy) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobParamSpec> = offsetof(SimrobParamSpec, help) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobCommand> = offsetof(SimrobCommand, wheel_speeds) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobActuation> = offsetof(SimrobActuation, values) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobReport> = offsetof(SimrobReport, drawings) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobDrawing> = offsetof(SimrobDrawing, points) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobGrid> = offsetof(SimrobGrid, cells) + sizeof(void*);
template <>
inline constexpr std::size_t first_size<SimrobNamedValue> = offsetof(SimrobNamedValue, value) + sizeof(double);

/// A copy in which the fields that an older plugin lacks are zero. Throws ControllerError for a newer plugin's struct,
/// whose extra fields would otherwise be ignored in silence.
template <typename Struct>
Struct read_struct(const Struct* given, std::string_view name) {
    static_assert(first_size<Struct> > 0);
    if (given == nullptr || given->size < first_size<Struct>) {
        throw ControllerError(fmt::format("a {0} is null or its size is not set; set `size` to sizeof({0})", name));
    }
    if (given->size > sizeof(Struct)) {
        throw ControllerError(fmt::format(
            "its {} comes from a newer SDK; update SimRob, or build the controller with this SimRob's SDK", name));
    }
    Struct copy{};
    std::memcpy(&copy, given, given->size);
    return copy;
}

}  // namespace simrob::host
