#include "tools/search/variable.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/fields.hpp"
#include "io/yaml/flow_text.hpp"

namespace simrob::host::search {
namespace {

constexpr const char* variable_forms =
    "[min, max], {whole: [min, max]}, {choice: [a, b, c]}, {list: 4, each: [min, max]} or a mapping of those";

double pick(double gene, double count) {
    return std::min(std::floor(gene * count), count - 1);
}

}  // namespace

std::string as_option_value(const Value& value) {
    return value.is_scalar() ? value.text : as_flow_text(value);
}

Variable::Variable(const Value& value, bool is_outermost) : key(value.key) {
    const std::string only_key = value.is_map() && value.children.size() == 1 ? value.children.front().key : "";
    if (only_key == "choice") {
        kind_ = Kind::choice;
        choices_ = value.children.front().as_list();
        if (choices_.empty()) value.children.front().fail("give at least one value");
    } else if (only_key == "whole") {
        kind_ = Kind::whole;
        read_range(value.children.front());
    } else if (value.find("list") != nullptr || value.find("each") != nullptr) {
        read_list(value);
    } else if (value.is_map()) {
        kind_ = Kind::mapping;
        for (const Value& entry : value.children) {
            parts_.push_back({entry, false});
        }
    } else if (value.is_scalar()) {
        kind_ = Kind::constant;
        choices_ = {value};
    } else {
        read_range(value);
    }
    constexpr std::size_t most_genes = 1000;
    if (gene_count() > most_genes) value.fail("this is more than a thousand numbers; vary fewer");
    if (is_outermost && gene_count() == 0) value.fail_expecting(variable_forms);
}

void Variable::read_range(const Value& range) {
    if (!range.is_list() || range.children.size() != 2) range.fail_expecting(variable_forms);
    const Dimension dimension =
        std::max(read_quantity(range.children.front()).dimension, read_quantity(range.children.back()).dimension);
    const NumberRule number_rule{dimension};
    const auto [least, most] = read_interval(range, number_rule);
    for (const Value& end : range.children) {
        if (kind_ == Kind::whole) number_rule.read_whole(end);
    }
    least_ = {least, dimension};
    most_ = {most, dimension};
}

void Variable::read_list(const Value& value) {
    Fields fields(value);
    kind_ = Kind::list;
    parts_.assign(rule::number.between(1, 1000).read_whole(fields.required("list")), Variable(fields.required("each")));
    fields.finish();
}

std::size_t Variable::gene_count() const {
    std::size_t count = kind_ <= Kind::choice ? 1 : 0;
    for (const Variable& part : parts_) {
        count += part.gene_count();
    }
    return count;
}

std::string Variable::take_value(std::span<const double>& genes) const {
    return as_option_value(take_tree(genes));
}

Value Variable::take_tree(std::span<const double>& genes) const {
    if (kind_ == Kind::constant) return choices_.front();
    if (kind_ == Kind::list || kind_ == Kind::mapping) {
        Value whole = Value::empty(kind_ == Kind::list ? Value::Kind::list : Value::Kind::map, {});
        for (const Variable& part : parts_) {
            whole.children.emplace_back(part.take_tree(genes)).key = part.key;
        }
        return whole;
    }
    const double gene = genes.front();
    genes = genes.subspan(1);
    if (kind_ == Kind::choice)
        return choices_[static_cast<std::size_t>(pick(gene, static_cast<double>(choices_.size())))];
    return Value::scalar(number_for(gene).to_text(), {});
}

Quantity Variable::number_for(double gene) const {
    const double span = most_.value - least_.value;
    if (kind_ == Kind::whole || span == 0) return {least_.value + pick(gene, span + 1), least_.dimension};
    const double steps_per_unit = std::pow(10, 3 - std::floor(std::log10(span)));  // a thousand or more in the span
    const double rounded = std::round((least_.value + gene * span) * steps_per_unit) / steps_per_unit;
    return {std::clamp(rounded, least_.value, most_.value) + 0.0, least_.dimension};
}

}  // namespace simrob::host::search
