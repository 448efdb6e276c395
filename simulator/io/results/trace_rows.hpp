// A run as a table: one row for each robot and control tick, and on request for each moving object and person.
#pragma once

#include <functional>
#include <map>
#include <variant>

#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host {

/// What has rows besides the robots.
struct TraceExtras {
    bool objects = false;  ///< those that can move
    bool people = false;

    bool any() const { return objects || people; }
};

class TraceRows {
public:
    using Cell = std::variant<std::monostate, double, std::string>;
    using Take = std::function<void(std::span<const Cell> row)>;

    /// `robots` must outlive it.
    TraceRows(std::vector<const RobotModel*> robots, TraceExtras extras);

    /// Of the columns so far. A controller may report a new value at any time, and later rows are then longer.
    const std::vector<std::string>& names() const { return names_; }
    /// Of a table without extras.
    static bool is_text(std::size_t column);
    /// `world` is as it was at that instant, since an edit may add or remove objects.
    void add(const Snapshot& snapshot, const World& world, const Take& take);

private:
    std::size_t column(const std::string& name);
    void put(std::size_t column, double value) { row_[column] = value + 0.0; }  // no negative zero
    void begin_row(double time, const std::string& name, const char* kind);
    void add_robots(const Snapshot& snapshot, const Take& take);
    void add_objects(const Snapshot& snapshot, const World& world, const Take& take);
    void add_people(const Snapshot& snapshot, const Population& population, const Take& take);
    void put_pose(const Vec3& position, double yaw, double pitch, double roll);
    void put_truth(const RobotSnapshot& robot);
    void put_command(const Command& command);

    std::vector<const RobotModel*> robots_;
    TraceExtras extras_;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> columns_;
    std::vector<std::vector<std::size_t>> reading_columns_;  ///< for each robot: each sensor's values, then its time
    std::vector<Cell> row_;
};

}  // namespace simrob::host
