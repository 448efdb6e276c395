// How far a long job has got, on standard error: a bar on a terminal, and otherwise a line now and then.
#pragma once

#include <chrono>
#include <cstddef>

namespace simrob::host {

class ProgressBar {
public:
    /// `earlier` of the `total` were done before it started.
    ProgressBar(std::size_t total, std::size_t earlier);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Counted from its start.
    void show(std::size_t done);
    /// Makes room for a message.
    void clear() const;

private:
    std::size_t total_;
    std::size_t earlier_;
    bool is_on_terminal_;
    std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
    double shown_at_ = 0;
};

}  // namespace simrob::host
