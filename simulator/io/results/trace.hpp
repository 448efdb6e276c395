// A run as CSV: one row for each robot and control tick, and on request for each moving object and person.
#pragma once

#include <chrono>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"
#include "io/files/draft_file.hpp"

namespace simrob::host {

/// A text as one CSV field. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_field(std::string text);

/// What has rows besides the robots.
struct TraceExtras {
    bool objects = false;  ///< those that can move
    bool people = false;

    bool any() const { return objects || people; }
};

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
    std::size_t column(const std::string& name);
    void put(std::size_t column, double value);
    void begin_row(double time, const std::string& name, const char* kind);
    void end_row();
    void add_robots(const Snapshot& snapshot);
    void add_objects(const Snapshot& snapshot, const World& world);
    void add_people(const Snapshot& snapshot, const Population& population);
    void put_pose(const Vec3& position, double yaw, double pitch, double roll);
    void put_truth(const RobotSnapshot& robot);
    void put_command(const Command& command);

    std::filesystem::path target_;
    std::vector<const RobotModel*> robots_;
    TraceExtras extras_;
    std::uint64_t row_count_ = 0;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> columns_;
    std::vector<std::vector<std::size_t>> reading_columns_;  ///< for each robot: each sensor's values, then its time
    std::vector<std::string> row_;
    DraftFile rows_;       ///< each row as its field count, a space, its length, a space and its text
    std::ifstream spool_;  ///< reads `rows_`, which is unlinked so that a crash leaves nothing behind
    std::size_t saved_columns_ = 0;
    std::chrono::steady_clock::time_point save_at_ = std::chrono::steady_clock::now() + between_saves;
};

}  // namespace simrob::host
