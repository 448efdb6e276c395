#include "io/yaml/json_reader.hpp"

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "io/yaml/tree_builder.hpp"

namespace simrob::host {
namespace {

/// Hands the parser's events to the builder.
class JsonEvents final : public nlohmann::json::json_sax_t {
public:
    /// `text` must outlive it.
    JsonEvents(const std::string& text, const Location& origin)
        : stream(text), tree(origin), text_(text), location_(origin) {
        if (location_.is_file) location_.line = 1;
    }

    std::istringstream stream;
    TreeBuilder tree;

    bool null() override { return add(Value::empty(Value::Kind::null, here())); }
    bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override { return scalar(written); }
    bool string(string_t& value) override { return scalar(value); }
    bool key(string_t& name) override { return scalar(name); }
    bool start_object(std::size_t /*size*/) override { return open(Value::Kind::map); }
    bool start_array(std::size_t /*size*/) override { return open(Value::Kind::list); }
    bool end_object() override { return add(tree.close()); }
    bool end_array() override { return add(tree.close()); }

    bool binary(binary_t& /*value*/) override { return false; }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

    /// The parser's last character does not count: after a number, it may be the end of the line.
    const Location& here() {
        const std::streamoff read = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; location_.is_file && counted_ + 1 < read; ++counted_) {
            if (text_[counted_] == '\n') ++location_.line;
        }
        return location_;
    }

private:
    bool scalar(const std::string& text) { return add(Value::scalar(text, here())); }

    bool add(Value value) {
        tree.add(std::move(value));
        return true;
    }

    bool open(Value::Kind kind) {
        tree.open(kind, here());
        return true;
    }

    const std::string& text_;
    Location location_;
    std::streamoff counted_ = 0;  ///< characters whose line ends are in `location_`
};

}  // namespace

JsonReading parse_json(const std::string& text, const Location& origin) {
    JsonEvents events(text, origin);
    if (!nlohmann::json::sax_parse(events.stream, &events)) return {std::nullopt, events.here()};
    return {std::move(events.tree.root), events.here()};
}

}  // namespace simrob::host
