// A run's trace as a CSV file.
#pragma once

#include <chrono>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "io/files/draft_file.hpp"
#include "io/results/trace_rows.hpp"

namespace simrob::host {

/// A text as one CSV field. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_field(std::string text);

class TraceWriter {
public:
    /// `robots` must outlive the writer.
    TraceWriter(const std::filesystem::path& target, std::vector<const RobotModel*> robots, TraceExtras extras = {});

    /// `world` is as it was at that instant, since an edit may add or remove objects.
    void add(const Snapshot& snapshot, const World& world);
    std::uint64_t row_count() const { return row_count_; }
    /// Call after each tick of a run. Twice a second it brings the file up to date, so that a kill loses little.
    void save_now_and_then();
    /// Brings the file up to date.
    void finish();

private:
    static constexpr std::chrono::milliseconds between_saves{500};

    /// Passes the rows that have not yet been read, as whole lines.
    void read_rows(const std::function<void(std::string_view)>& write);

    std::filesystem::path target_;
    TraceRows rows_;
    std::uint64_t row_count_ = 0;
    DraftFile draft_;      ///< each row as its field count, a space, its length, a space and its text
    std::ifstream spool_;  ///< reads `draft_`, which is unlinked so that a crash leaves nothing behind
    std::size_t saved_columns_ = 0;
    std::chrono::steady_clock::time_point save_at_ = std::chrono::steady_clock::now() + between_saves;
};

}  // namespace simrob::host
