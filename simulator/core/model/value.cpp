#include "core/model/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/model/letter_case.hpp"
#include "core/model/reading_observer.hpp"

namespace simrob::host {

Value Value::scalar(std::string text, const Location& location, std::string key) {
    return {Kind::scalar, location, std::move(key), std::move(text), {}};
}

Value Value::empty(Kind kind, const Location& location, std::string key) {
    return {kind, location, std::move(key), {}, {}};
}

const Value* Value::find(std::string_view name) const {
    if (!is_map()) return nullptr;
    const auto entry = std::ranges::find(children, name, &Value::key);
    return entry == children.end() ? nullptr : &*entry;
}

Value* Value::find(std::string_view name) {
    return const_cast<Value*>(std::as_const(*this).find(name));
}

Value& Value::put(Value entry) {
    if (Value* existing = find(entry.key)) return *existing = std::move(entry);
    return children.emplace_back(std::move(entry));
}

Value Value::take(std::string_view name) {
    Value* entry = find(name);
    if (entry == nullptr) return empty(Kind::null, location, std::string(name));
    Value taken = std::move(*entry);
    children.erase(children.begin() + (entry - children.data()));
    return taken;
}

std::string Value::item_name() const {
    const Value* name = find("name");
    return name != nullptr ? name->text : std::string();
}

void Value::fail(std::string_view message) const {
    throw InputError(location, key.empty() ? std::string(message) : fmt::format("{}: {}", key, message));
}

void Value::fail_expecting(std::string_view what) const {
    std::string found = "nothing";
    if (is_scalar()) found = fmt::format("'{:.80}'", text);
    if (text.find(':') != std::string::npos) found += " (a key needs a space after its colon)";
    if (is_list()) found = fmt::format("a list of {}", children.size());
    if (is_map()) found = "a mapping";
    fail(fmt::format("expected {}, found {}", what, found));
}

const std::string& Value::as_text() const {
    reading_observer().expects_text(*this);
    if (!is_scalar()) fail_expecting("text");
    return text;
}

bool Value::as_flag() const {
    reading_observer().expects_flag(*this);
    const std::string word = lower_case(text);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    fail_expecting("true or false");
}

const std::vector<Value>& Value::as_list() const {
    reading_observer().expects_list(*this);
    if (!is_list() && !is_null()) fail_expecting("a list, in [brackets] or with a dash before each item");
    return children;
}

std::filesystem::path Value::as_path() const {
    std::string written = as_text();
    std::ranges::replace(written, '\\', '/');  // as typed on Windows
    return location.folder() / written;
}

}  // namespace simrob::host
