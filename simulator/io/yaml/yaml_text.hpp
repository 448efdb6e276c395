// A YAML file's text as people save it, made fit for the parser.
#pragma once

#include <string>

#include "core/model/errors.hpp"

namespace simrob::host {

struct YamlText {
    std::string text;        ///< UTF-8
    int first_tab_line = 0;  ///< the first that is indented with a tab, or 0
};

/// Refuses at once what is too large, and what the parser would take for something else.
YamlText prepare_yaml_text(const std::string& bytes, Location file);

/// With each tab in a line's indentation replaced by spaces, up to the next multiple of `width`.
std::string expand_indentation(const std::string& text, std::size_t width);

}  // namespace simrob::host
