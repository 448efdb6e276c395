#include "apps/viewer/panels/markdown.hpp"

#include <boost/algorithm/string.hpp>

#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// A link keeps its text, code gets quotes, and a picture goes.
std::string without_markup(std::string line) {
    for (std::size_t middle = line.find("]("); middle != std::string::npos; middle = line.find("](")) {
        const std::size_t start = line.rfind('[', middle);
        const std::size_t end = line.find(')', middle);
        if (start == std::string::npos || end == std::string::npos) break;
        const bool is_picture = start > 0 && line[start - 1] == '!';
        const std::size_t from = is_picture ? start - 1 : start;
        line.replace(from, end + 1 - from, is_picture ? "" : line.substr(start + 1, middle - start - 1));
    }
    std::string plain;
    bool is_code = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool stands_alone = (i == 0 || line[i - 1] == ' ') && line[i + 1] == ' ';  // a bullet, or a product
        is_code = is_code != (line[i] == '`');
        if (line[i] == '`') {
            plain += is_code ? "“" : "”";
        } else if (line[i] != '*' || is_code || stands_alone) {
            plain += line[i];
        }
    }
    return boost::trim_copy(plain);
}

bool begins_item(const std::string& line) {
    const std::size_t after_number = line.find_first_not_of("0123456789");
    return line.starts_with("- ") || line.starts_with("* ") ||
           (after_number > 0 && after_number != std::string::npos && line.compare(after_number, 2, ". ") == 0);
}

void write_table_row(const std::string& row) {
    std::vector<std::string> cells;
    boost::split(cells, row, boost::is_any_of("|"));
    constexpr std::size_t most_columns = 12;
    ImGui::Columns(static_cast<int>(std::min(cells.size(), most_columns)), nullptr, false);
    for (const std::string& cell : cells) {
        write(boost::trim_copy(cell));
        ImGui::NextColumn();
    }
    ImGui::Columns();
    ImGui::Separator();
}

}  // namespace

std::vector<TextBlock> blocks_of(const std::string& markdown) {
    std::vector<TextBlock> blocks;
    bool is_code = false;
    bool is_in_paragraph = false;
    for (const std::string& line : lines_of(markdown)) {
        const std::string text = without_markup(line);
        const bool continues = std::exchange(is_in_paragraph, false);
        if (boost::trim_copy(line).starts_with("```")) {
            is_code = !is_code;
        } else if (is_code) {
            blocks.push_back({TextBlock::Kind::code, line});
        } else if (text.starts_with('#')) {
            blocks.push_back({TextBlock::Kind::heading, boost::trim_left_copy_if(text, boost::is_any_of("# "))});
        } else if (text.starts_with('|')) {
            if (text.find_first_not_of("|-: ") != std::string::npos)
                blocks.push_back({TextBlock::Kind::table_row, boost::trim_copy_if(text, boost::is_any_of("|"))});
        } else if (!text.empty()) {
            if (!continues || begins_item(text)) blocks.emplace_back();
            blocks.back().text += (blocks.back().text.empty() ? "" : " ") + text;
            is_in_paragraph = true;
        }
    }
    return blocks;
}

void write_markdown(const std::vector<TextBlock>& blocks) {
    for (const auto& [kind, text] : blocks) {
        if (kind == TextBlock::Kind::code) {
            write_code(text, accent_colour);
        } else if (kind == TextBlock::Kind::table_row) {
            write_table_row(text);
        } else {
            ImGui::Spacing();
            kind == TextBlock::Kind::heading ? write_heading(text) : write(text);
        }
    }
}

}  // namespace simrob::host::viewer
