#include "io/yaml/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include <array>
#include "core/model/units.hpp"

namespace simrob::host {
namespace {

bool starts_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool continues_name(char c) {
    return starts_name(c) || (c >= '0' && c <= '9');
}

/// Recursive descent, evaluating as it goes. A number without a unit fits any dimension.
class Evaluator {
public:
    Evaluator(const Value& expression, const VariableLookup& lookup)
        : expression_(expression), lookup_(lookup), rest_(expression.text) {}

    Quantity run() {
        constexpr std::size_t longest = 1000;  // also bounds the recursion
        if (rest_.size() > longest) refuse("it is too long; give names to its parts with `let`");
        const Quantity result = sum();
        skip_spaces();
        if (!rest_.empty()) refuse(fmt::format("expected + - * / or % before '{}'", rest_));
        if (!std::isfinite(result.value)) refuse("the result is not a finite number; is something divided by 0?");
        return result;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        expression_.fail(fmt::format("cannot work out '{:.80}': {}", expression_.text, cause));
    }

    void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool accept(char symbol) {
        skip_spaces();
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void expect(char symbol) {
        if (!accept(symbol)) {
            refuse(fmt::format("expected '{}'. Inside [ ] or {{ }}, put an expression with a comma in quotes", symbol));
        }
    }

    std::string name() {
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, continues_name));
        rest_.remove_prefix(word.size());
        return std::string(word);
    }

    Dimension common(const Quantity& a, const Quantity& b) const {
        if (a.dimension == Dimension::none) return b.dimension;
        if (b.dimension == Dimension::none || b.dimension == a.dimension) return a.dimension;
        refuse(fmt::format("it mixes {} and {}", describe(a.dimension), describe(b.dimension)));
    }

    Quantity sum() {
        Quantity left = product();
        while (true) {
            const bool adds = accept('+');
            if (!adds && !accept('-')) return left;
            const Quantity right = product();
            left = {adds ? left.value + right.value : left.value - right.value, common(left, right)};
        }
    }

    // Compound dimensions are not tracked: such results are plain SI numbers.
    Quantity product() {
        Quantity left = factor();
        while (true) {
            if (accept('*')) {
                const Quantity right = factor();
                const bool scales = left.dimension == Dimension::none || right.dimension == Dimension::none;
                left = {left.value * right.value, scales ? common(left, right) : Dimension::none};
            } else if (accept('/')) {
                const Quantity right = factor();
                left = {left.value / right.value,
                        right.dimension == Dimension::none ? left.dimension : Dimension::none};
            } else if (accept('%')) {
                const Quantity right = factor();
                left = {std::fmod(left.value, right.value), common(left, right)};
            } else {
                return left;
            }
        }
    }

    Quantity factor() {
        if (accept('-')) {
            const Quantity operand = factor();
            return {-operand.value, operand.dimension};
        }
        if (accept('$')) return read_quantity(lookup_(name(), expression_));
        if (accept('(')) {
            const Quantity inner = sum();
            expect(')');
            return inner;
        }
        if (!rest_.empty() && starts_name(rest_.front())) return call(name());
        if (const auto number = consume_quantity(rest_, expression_)) return *number;
        refuse(rest_.empty() ? "it ends too soon" : fmt::format("expected a number or a $name at '{}'", rest_));
    }

    Quantity call(const std::string& function) {
        const std::vector<std::string> known{"min", "max", "abs", "floor", "sqrt", "sin", "cos"};
        if (std::ranges::find(known, function) == known.end()) refuse(unknown_name("function", function, known));
        expect('(');
        Quantity result = sum();
        while ((function == "min" || function == "max") && accept(',')) {
            const Quantity next = sum();
            result = {function == "min" ? std::min(result.value, next.value) : std::max(result.value, next.value),
                      common(result, next)};
        }
        expect(')');
        if (function == "abs") result.value = std::abs(result.value);
        if (function == "floor") result.value = std::floor(result.value);
        if (function == "sqrt") result = {std::sqrt(result.value)};
        if (function == "sin") result = {std::sin(result.value)};
        if (function == "cos") result = {std::cos(result.value)};
        return result;
    }

    const Value& expression_;
    const VariableLookup& lookup_;
    std::string_view rest_;
};

}  // namespace

bool is_expression(const Value& value) {
    const std::size_t dollar = value.text.find('$');
    constexpr std::array path_keys{"mesh", "wheel_mesh", "map", "sdf", "preset", "controller"};
    const bool is_path = dollar != std::string::npos && std::ranges::count(path_keys, value.key) > 0;
    return dollar != std::string::npos && (starts_name(value.text[dollar + 1]) || value.text[dollar + 1] == '$') &&
           (dollar == 0 || !is_path);
}

Value evaluate(const Value& expression, const VariableLookup& lookup) {
    if (expression.text.find("$$") != std::string::npos) {
        Value literal = expression;
        boost::replace_all(literal.text, "$$", "$");
        return literal;
    }
    const std::string_view after_dollar = std::string_view(expression.text).substr(1);
    if (expression.text.starts_with('$') && std::ranges::all_of(after_dollar, continues_name)) {
        Value named = lookup(std::string(after_dollar), expression);
        named.key = expression.key;
        return named;
    }
    return Value::scalar(Evaluator(expression, lookup).run().to_text(), expression.location, expression.key);
}

}  // namespace simrob::host
