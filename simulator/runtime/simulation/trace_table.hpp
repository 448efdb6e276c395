// A run's trace in memory, column by column.
#pragma once

#include <simrob/simulation.hpp>

#include "io/results/trace_rows.hpp"

namespace simrob::host {

class TraceTable {
public:
    explicit TraceTable(std::shared_ptr<const std::vector<RobotModel>> robots);

    const std::vector<TraceColumn>& columns() const { return columns_; }
    void add(const Snapshot& snapshot, const World& world);

private:
    void add_new_columns();
    void resize(std::size_t rows);

    std::shared_ptr<const std::vector<RobotModel>> robots_;
    TraceRows rows_;
    std::vector<TraceColumn> columns_;
};

}  // namespace simrob::host
