// Passes what controllers print on to standard error, and keeps the end of it for the window.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

class OutputTap {
public:
    OutputTap();

    /// For them to write to.
    int descriptor() const { return pipe_.writing.get(); }

    /// For the window alone.
    void keep(std::string_view more);
    std::string text() const;
    void clear();

private:
    void pass_on(const std::stop_token& stop);

    Pipe pipe_;
    mutable std::mutex mutex_;
    std::string text_;
    std::jthread reader_;
};

}  // namespace simrob::host
