// HTML from Mustache templates. {{name}} is escaped; {{{name}}} is not, and is only for what the kit itself has made.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace simrob::host {

/// Any bytes as text, for an element's content or a quoted attribute.
std::string escape_markup(std::string_view text);

/// Null and "" count as false.
std::string render_html(const std::string& pattern, const nlohmann::json& values);

/// One that needs no other file. `title` is text, and `body` HTML.
std::string html_page(const std::string& title, const std::string& body);

}  // namespace simrob::host
