// A value of the scenario, or a parameter of its controller, that a study searches for.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/units.hpp"
#include "core/model/value.hpp"

namespace simrob::host::search {

class Variable {
public:
    /// From an entry of `vary`.
    explicit Variable(const Value& entry) : Variable(entry, true) {}

    std::string key;

    std::size_t gene_count() const;
    /// As `--set` takes it. Takes its genes, each from 0 to 1, off the front of `genes`.
    std::string take_value(std::span<const double>& genes) const;

private:
    enum class Kind { real, whole, choice, constant, list, mapping };

    Variable(const Value& value, bool is_outermost);
    void read_range(const Value& range);
    void read_list(const Value& value);
    Value take_tree(std::span<const double>& genes) const;
    Quantity number_for(double gene) const;

    Kind kind_ = Kind::real;
    Quantity least_;
    Quantity most_;
    std::vector<Value> choices_;
    std::vector<Variable> parts_;
};

/// As `--set` takes it.
std::string as_option_value(const Value& value);

}  // namespace simrob::host::search
