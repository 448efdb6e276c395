#include "runtime/simulation/trace_table.hpp"

#include <algorithm>

namespace simrob::host {

TraceTable::TraceTable(std::shared_ptr<const std::vector<RobotModel>> robots)
    : robots_(std::move(robots)), rows_(pointers_to(*robots_), {}) {
    add_new_columns();
}

void TraceTable::add_new_columns() {
    while (columns_.size() < rows_.names().size()) {
        columns_.push_back({rows_.names()[columns_.size()]});
    }
}

void TraceTable::resize(std::size_t rows) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        TraceRows::is_text(i) ? columns_[i].texts.resize(rows) : columns_[i].numbers.resize(rows, std::nan(""));
    }
}

void TraceTable::add(const Snapshot& snapshot, const World& world) {
    rows_.add(snapshot, world, [&](std::span<const TraceRows::Cell> row) {
        add_new_columns();
        resize(columns_.front().numbers.size() + 1);
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (const auto* number = std::get_if<double>(&row[i])) columns_[i].numbers.back() = *number;
            if (const auto* text = std::get_if<std::string>(&row[i])) columns_[i].texts.back() = *text;
        }
    });
}

}  // namespace simrob::host
