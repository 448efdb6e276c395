// A run as CSV: one row for each robot and control tick.
#pragma once

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "model/draft_file.hpp"
#include "model/robot.hpp"
#include "model/snapshot.hpp"

namespace simrob {

/// A text as one CSV field. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_field(std::string text);

class TraceWriter {
public:
    /// `robots` must outlive the writer.
    TraceWriter(const std::filesystem::path& target, std::vector<const RobotModel*> robots);

    void add(const Snapshot& snapshot);
    /// Writes the file. Only now are all columns known, since a controller may report a new value at any time.
    void finish();

private:
    std::size_t column(const std::string& name);
    void put(std::size_t column, double value);
    void put_truth(const RobotSnapshot& robot);
    void put_command(const Command& command);

    std::filesystem::path target_;
    std::vector<const RobotModel*> robots_;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> columns_;
    std::vector<std::vector<std::size_t>> reading_columns_;  ///< for each robot: each sensor's values, then its time
    std::vector<std::string> row_;
    DraftFile rows_;       ///< each row as its field count, a space, its length, a space and its text
    std::ifstream spool_;  ///< reads `rows_`, which is unlinked so that a crash leaves nothing behind
};

}  // namespace simrob
