#include "io/yaml/yaml_text.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include "io/files/text.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {

namespace {

/// About as many as the text has values, at a hundredth of the parser's cost.
std::size_t count_separators(const std::string& text) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        count += text[i] == ':' ? 2 : text[i] == ',' || (text[i] == '-' && text[i + 1] == ' ') ? 1 : 0;
    }
    return count;
}

}  // namespace

YamlText prepare_yaml_text(const std::string& bytes, Location file) {
    constexpr std::size_t largest_text = 16U << 20U;
    if (bytes.size() > largest_text) {
        throw InputError(
            file, "this is larger than the limit of 16 MiB for YAML; use `repeat`, or put the geometry in a mesh");
    }
    YamlText result{decode_text(bytes)};
    std::string& text = result.text;
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    if (count_separators(text) > most_values) {
        throw InputError(file,
                         fmt::format("more than {} values; use `repeat`, or put the geometry in a mesh", most_values));
    }
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos || text[first] == '{' || text[first] == '[') return result;  // JSON may have tabs

    std::istringstream lines(text);
    std::string line;
    for (file.line = 1; std::getline(lines, line); ++file.line) {
        const std::size_t content = line.find_first_not_of(" \t\r");
        if (result.first_tab_line == 0 && content != std::string::npos && line[content] != '#' &&
            line.find('\t') < content) {
            result.first_tab_line = file.line;
        }
        if (line.find("\u00a0") < line.find_first_of("#\"'")) {
            throw InputError(file,
                             "this line has a no-break space, which often comes from text copied from a web page; type "
                             "its spaces again");
        }
        if (line.starts_with("```"))
            throw InputError(
                file, "this line marks a block of code in the page that you copied from, and is not YAML; remove it");
    }
    return result;
}

std::string expand_indentation(const std::string& text, std::size_t width) {
    std::string expanded;
    std::size_t line_start = 0;
    bool in_indentation = true;
    for (const char letter : text) {
        if (in_indentation && letter == '\t') {
            expanded.append(width - (expanded.size() - line_start) % width, ' ');
            continue;
        }
        expanded += letter;
        if (letter == '\n') line_start = expanded.size();
        in_indentation = letter == '\n' || (in_indentation && (letter == ' ' || letter == '-'));
    }
    return expanded;
}

}  // namespace simrob::host
