// Reads the tables of a library's file, which may be cut short or damaged.
#pragma once

#include <cstring>
#include <string>

namespace simrob::host {

inline bool holds(const std::string& image, std::size_t offset, std::size_t size) {
    return offset <= image.size() && size <= image.size() - offset;
}

/// Entry `index` of a table that starts at `offset`; all zeros if it lies outside the image.
template <typename Record>
Record record_at(const std::string& image, std::size_t offset, std::size_t index = 0) {
    Record record{};
    const std::size_t start = offset + index * sizeof(Record);
    if (holds(image, start, sizeof(Record))) std::memcpy(&record, image.data() + start, sizeof(Record));
    return record;
}

}  // namespace simrob::host
