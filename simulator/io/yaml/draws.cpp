#include "io/yaml/draws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/random.hpp"
#include "core/model/units.hpp"
#include "io/yaml/expression.hpp"
#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

class ValueSampler {
public:
    explicit ValueSampler(std::uint64_t seed) : seed_(seed) {}

    Value resolve(const Value& value, const std::string& path) {
        spend(1, value);
        if (is_random_draw(value)) return draw(value, path);
        if (value.is_map()) return resolve_mapping(value, path);
        if (value.is_list()) return resolve_list(value, path);
        if (!is_expression(value)) return value;
        Value result = evaluate(
            value, [this](const auto& name, const auto& asker) -> const Value& { return variable(name, asker); });
        spend(count_values(result), value);
        return result;
    }

private:
    void spend(std::size_t values, const Value& blame) {
        count_ += values;
        if (count_ > most_values) {
            blame.fail(fmt::format("this expands to more than {} values; use fewer repeats", most_values));
        }
    }

    const Value& variable(const std::string& name, const Value& asker) const {
        const auto innermost = std::find_if(scope_.rbegin(), scope_.rend(), [&](auto& v) { return v.key == name; });
        if (innermost != scope_.rend()) return *innermost;
        std::vector<std::string> known;
        known.reserve(scope_.size());
        for (const Value& named : scope_) {
            known.push_back("$" + named.key);
        }
        asker.fail(unknown_name("name", "$" + name, known) + ". Define it under `let`, before it is used");
    }

    Value resolve_mapping(const Value& mapping, const std::string& path) {
        const std::size_t outer = scope_.size();
        if (const Value* let = mapping.find("let")) {
            if (!let->is_map() && !let->is_null()) let->fail_expecting("a mapping of names to values");
            for (const Value& entry : let->children) {
                scope_.push_back(resolve(entry, fmt::format("{}.let.{}", path, entry.key)));
            }
        }
        Value resolved = Value::empty(Value::Kind::map, mapping.location, mapping.key);
        for (const Value& entry : mapping.children) {
            // Another controller inherits the same draws.
            const std::string step = entry.key == inherited_params_key ? "params" : entry.key;
            if (entry.key != "let") resolved.children.push_back(resolve(entry, fmt::format("{}.{}", path, step)));
        }
        scope_.resize(outer);
        return resolved;
    }

    Value resolve_list(const Value& list, const std::string& path) {
        Value resolved = Value::empty(Value::Kind::list, list.location, list.key);
        std::size_t unnamed = 0;  // counted apart, so that adding a named item moves no other item's path
        for (const Value& item : list.children) {
            const std::string name = item.item_name();
            const std::string item_path = path + "." + (name.empty() ? std::to_string(unnamed++) : name);
            if (item.find("repeat") != nullptr) {
                append_copies(item, item_path, resolved);
            } else {
                resolved.children.push_back(resolve(item, item_path));
            }
        }
        return resolved;
    }

    void append_copies(Value item, const std::string& path, Value& list) {
        const int copies = rule::number.at_least(0).read_whole(resolve(item.take("repeat"), path + ".repeat"));
        if (static_cast<std::size_t>(copies) * count_values(item) > most_values) spend(most_values, item);
        for (int index = 0; index < copies; ++index) {
            scope_.push_back(Value::scalar(std::to_string(index), item.location, "index"));
            Value& copy = list.children.emplace_back(resolve(item, fmt::format("{}.{}", path, index)));
            if (Value* name = copy.find("name")) name->text += fmt::format("_{}", index);
            scope_.pop_back();
        }
    }

    Value draw(const Value& mapping, const std::string& path) {
        const Value& law = mapping.children.front();
        const Value arguments = resolve(law, path + "." + law.key);
        RandomStream stream(seed_, path);
        Value drawn = law.key == "choice" ? choose(arguments, stream)
                                          : Value::scalar(draw_number(arguments, stream).to_text(), mapping.location);
        drawn.key = mapping.key;
        return drawn;
    }

    static Value choose(const Value& options, RandomStream& stream) {
        if (!options.is_list() || options.children.empty()) options.fail_expecting("a list of values to choose from");
        const double position = stream.uniform() * static_cast<double>(options.children.size());
        return options.children[static_cast<std::size_t>(position)];
    }

    static Quantity draw_number(const Value& arguments, RandomStream& stream) {
        const bool uniform = arguments.key == "uniform";
        if (!arguments.is_list() || arguments.children.size() != 2) {
            arguments.fail_expecting(uniform ? "[minimum, maximum]" : "[mean, sigma]");
        }
        const Quantity first = read_quantity(arguments.children[0]);
        const Quantity second = read_quantity(arguments.children[1]);
        const Dimension dimension = first.dimension == Dimension::none ? second.dimension : first.dimension;
        if (second.dimension != Dimension::none && second.dimension != dimension) {
            arguments.children[1].fail_expecting(describe(dimension));
        }
        for (const Quantity& end : {first, second}) {
            if (dimension == Dimension::angle && end.dimension == Dimension::none && end.value != 0) {
                arguments.fail(fmt::format("{0:g} has no unit, but the other angle has one; write {0:g}deg or {0:g}rad",
                                           end.value));
            }
        }
        if (!uniform) {
            if (second.value < 0) arguments.fail("sigma cannot be negative; remove the minus sign");
            return {first.value + second.value * stream.normal(), dimension};
        }
        if (first.value > second.value) {
            arguments.fail(
                fmt::format("{:g} is more than {:g}; put the smaller number first", first.value, second.value));
        }
        return {std::lerp(first.value, second.value, stream.uniform()), dimension};
    }

    std::uint64_t seed_;
    std::vector<Value> scope_;  ///< the names in force, innermost last
    std::size_t count_ = 0;
};

}  // namespace

Value draw_values(const Value& tree, std::uint64_t seed) {
    return ValueSampler(seed).resolve(tree, "");
}

}  // namespace simrob::host
