// A hand-out's Markdown, as far as the panels can show it: headings, paragraphs, lists, tables and code.
#pragma once

#include <string>
#include <vector>

namespace simrob::host::viewer {

struct TextBlock {
    enum class Kind { heading, paragraph, code, table_row };

    Kind kind = Kind::paragraph;
    std::string text;  ///< without the signs for emphasis and links; a row's cells are separated by '|'

    bool operator==(const TextBlock&) const = default;
};

std::vector<TextBlock> blocks_of(const std::string& markdown);

void write_markdown(const std::vector<TextBlock>& blocks);

}  // namespace simrob::host::viewer
