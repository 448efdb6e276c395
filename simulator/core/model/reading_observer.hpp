// Lets a tool watch what the readers expect of the values in a tree. The JSON Schema for editors is made in this way.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/units.hpp"

namespace simrob::host {

/// A reader makes each call before it checks the value, so an observer also learns from a value that is wrong.
class ReadingObserver {
public:
    using Default = std::variant<double, bool, std::string_view>;

    virtual ~ReadingObserver() = default;

    virtual void expects_number(const Value& /*value*/, const NumberRule& /*rule*/) {}
    /// `layout` is for users, as in "[x, y]".
    virtual void expects_numbers(const Value& /*value*/, std::size_t /*count*/, const NumberRule& /*rule*/,
                                 std::string_view /*layout*/) {}
    virtual void expects_flag(const Value& /*value*/) {}
    virtual void expects_text(const Value& /*value*/) {}
    /// Text that matches a regular expression. `meaning` is for users.
    virtual void expects_pattern(const Value& /*value*/, std::string_view /*pattern*/, std::string_view /*meaning*/) {}
    virtual void expects_name(const Value& /*value*/, std::span<const std::string> /*known*/,
                              std::string_view /*noun*/) {}
    /// The name of something bundled, or else a path.
    virtual void expects_bundled(const Value& /*value*/, std::string_view /*noun*/) {}
    /// Besides whatever else is expected.
    virtual void accepts_keyword(const Value& /*value*/, std::string_view /*word*/) {}
    virtual void expects_list(const Value& /*value*/) {}
    virtual void expects_mapping(const Value& /*value*/) {}

    virtual void asks_key(const Value& /*mapping*/, const std::string& /*key*/) {}
    /// These two are called whether or not the mapping has the key.
    virtual void limits_key(const Value& /*mapping*/, const std::string& /*key*/, const NumberRule& /*rule*/) {}
    virtual void defaults_key(const Value& /*mapping*/, const std::string& /*key*/, const Default& /*fallback*/) {}
    virtual void refuses_other_keys(const Value& /*mapping*/) {}
};

/// The observer of this thread's readers. Usually it is one that does nothing.
ReadingObserver& reading_observer();

/// While it lasts, `observer` watches this thread's readers.
class ObservedReading {
public:
    explicit ObservedReading(ReadingObserver& observer);
    ObservedReading(const ObservedReading&) = delete;
    ObservedReading& operator=(const ObservedReading&) = delete;
    ~ObservedReading();

private:
    ReadingObserver* earlier_;
};

/// The units that a number of this dimension may carry. The SI unit is first; for a plain number that is "".
std::vector<std::string_view> unit_symbols(Dimension dimension);

}  // namespace simrob::host
