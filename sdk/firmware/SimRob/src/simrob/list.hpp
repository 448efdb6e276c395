// Refers to an array of any length, as std::span would if the AVR had a standard library.
#pragma once

#include <stddef.h>

namespace simrob {

template <typename Item>
class List {
public:
    /// The array must outlive the list.
    template <size_t Count>
    constexpr List(Item (&items)[Count]) : begin_(items), end_(items + Count) {}

    Item* begin() const { return begin_; }
    Item* end() const { return end_; }
    size_t size() const { return end_ - begin_; }

private:
    Item* begin_;
    Item* end_;
};

}  // namespace simrob
