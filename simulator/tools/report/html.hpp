// The frame and the tables of a report.
#pragma once

#include <string>
#include <vector>

namespace simrob::host {

/// `title` is text, and `body` HTML.
std::string html_page(const std::string& title, const std::string& body);

/// The cells are HTML. `columns` has a letter for each: n for numbers, t for text, and - to leave it out.
std::string html_table(std::string_view columns, const std::vector<std::vector<std::string>>& rows);

}  // namespace simrob::host
