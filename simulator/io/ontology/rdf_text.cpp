#include "io/ontology/rdf_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "io/files/text.hpp"

namespace simrob::host::ontology {
namespace {

constexpr std::string_view white_space = " \t\n";
constexpr int deepest = 100;  // nodes within nodes, each of which is two elements of XML

/// Just after the next `mark`, or the end.
std::size_t position_after(std::string_view text, std::string_view mark, std::size_t from = 0) {
    const std::size_t found = text.find(mark, from);
    return found == std::string_view::npos ? text.size() : found + mark.size();
}

int count_lines(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

[[noreturn]] void fail_at(std::string_view text, std::size_t position, Location file, std::string_view message) {
    file.line = 1 + count_lines(text.substr(0, position));
    throw InputError(file, message);
}

std::string_view without_leading_comments(std::string_view text) {
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
        if (!text.starts_with('#')) return text;
        text.remove_prefix(position_after(text, "\n"));
    }
}

/// The start tag of an XML document's root.
std::string_view root_tag(std::string_view text) {
    while (!text.empty()) {
        text.remove_prefix(position_after(text, "<"));
        if (text.starts_with("!--")) {
            text.remove_prefix(position_after(text, "-->"));
        } else if (!text.starts_with('!') && !text.starts_with('?')) {
            return text.substr(0, text.find('>'));
        }
    }
    return text;
}

/// Just after the string that starts at `start`. A short one that is not closed ends with its line.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const std::string long_quote(3, text[start]);
    const std::string_view quote = text.substr(start, text.substr(start).starts_with(long_quote) ? 3 : 1);
    for (std::size_t i = start + quote.size(); i < text.size(); i += text[i] == '\\' ? 2 : 1) {
        if (text.substr(i).starts_with(quote)) return i + quote.size();
        if (text[i] == '\n' && quote.size() == 1) return i;
    }
    return text.size();
}

/// Just after the comment, IRI, string, escape or single character at `start`.
std::size_t end_of_token(std::string_view text, std::size_t start) {
    switch (text[start]) {
        case '#':
            return std::min(text.find('\n', start), text.size());
        case '<':
            return std::min(text.find_first_of(">\n", start), text.size());
        case '"':
        case '\'':
            return end_of_string(text, start);
        case '\\':
            return start + 2;
        default:
            return start + 1;
    }
}

void check_entities(std::string_view text, const Location& file) {
    constexpr std::size_t most_expanded = 64'000'000;  // bytes
    constexpr std::string_view mark = "<!ENTITY";
    std::size_t longest = 0;
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
        const std::string_view rest = text.substr(at + mark.size(), longest_iri);
        const std::size_t name = rest.find_first_not_of(white_space);
        const std::size_t open = rest.find_first_not_of(white_space, rest.find_first_of(white_space, name));
        const bool is_quoted = open != std::string_view::npos && (rest[open] == '"' || rest[open] == '\'');
        const std::size_t close = is_quoted ? rest.find(rest[open], open + 1) : std::string_view::npos;
        if (close == std::string_view::npos || rest.substr(0, close).find('&') != std::string_view::npos) {
            fail_at(text, at, file,
                    "an entity may stand only for a short text, not for a file or for other entities; write the text "
                    "out, as in <!ENTITY town \"urn:simrob:town#\">");
        }
        longest = std::max(longest, close - open);
    }
    if (longest * static_cast<std::size_t>(std::ranges::count(text, '&')) > most_expanded)
        throw InputError(file, "its entities expand to too much text; save it without entities");
}

/// Just after the comment, CDATA section, instruction, declaration or tag at `start`. A DOCTYPE ends at its bracket.
std::size_t end_of_markup(std::string_view text, std::size_t start) {
    for (const auto& [opening, closing] : {std::pair("<!--", "-->"), {"<![CDATA[", "]]>"}, {"<?", "?>"}}) {
        if (text.substr(start).starts_with(opening)) return position_after(text, closing, start + std::strlen(opening));
    }
    std::size_t at = start;
    while (at < text.size() && text[at] != '>' && text[at] != '[') {
        at = text[at] == '"' || text[at] == '\'' ? position_after(text, text.substr(at, 1), at + 1) : at + 1;
    }
    return std::min(at + 1, text.size());
}

/// The time that Raptor takes grows with the square of the depth, and of the number of a tag's attributes.
void check_elements(std::string_view text, const Location& file) {
    constexpr int most_attributes = 1000;
    int depth = 0;
    for (std::size_t at = text.find('<'); at != std::string_view::npos;) {
        const std::string_view tag = text.substr(at, end_of_markup(text, at) - at);
        if (!tag.starts_with("<!") && !tag.starts_with("<?")) {
            if (!tag.ends_with("/>")) depth += tag.starts_with("</") ? -1 : 1;
            if (depth > 2 * deepest) fail_at(text, at, file, "elements are nested too deeply; name the inner parts");
            if (std::ranges::count(tag, '=') > most_attributes)
                fail_at(text, at, file, "this element has too many attributes; write them as elements");
        }
        at = text.find('<', at + tag.size());
    }
}

}  // namespace

std::string plain_text(const std::string& bytes) {
    std::string decoded = decode_text(bytes);
    const bool was_converted = !bytes.ends_with(decoded);
    if (was_converted && decoded.starts_with("<?xml"))
        decoded.erase(0, position_after(decoded, "?>"));  // it names the old encoding
    std::string text;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        if (decoded[i] != '\r' || decoded[i + 1] != '\n') text += decoded[i] == '\r' ? '\n' : decoded[i];
    }
    return text.ends_with('\n') ? text : text + '\n';
}

Syntax detect_syntax(std::string_view text, const Location& file) {
    const auto refuse = [&](std::string_view syntax) {
        throw InputError(file, fmt::format("this is {}, which SimRob does not read; in Protégé, choose File > Save as, "
                                           "and save it as RDF/XML or Turtle",
                                           syntax));
    };
    const std::string_view start = without_leading_comments(text);
    if (start.empty()) throw InputError(file, "this file is empty; save the ontology as RDF/XML or Turtle");
    if (start.starts_with("Prefix(") || start.starts_with("Ontology(")) refuse("OWL's functional syntax");
    if (start.starts_with("Prefix: ") || start.starts_with("Ontology:")) refuse("OWL's Manchester syntax");
    if (start.starts_with("format-version:")) refuse("the OBO format");
    const std::size_t after_bracket = start.find_first_not_of(white_space, 1);
    if (start.starts_with('{') || (start.starts_with('[') && start.find('{') == after_bracket)) refuse("JSON");
    if (text.find('\0') != std::string_view::npos) refuse("not UTF-8 text, but a binary file");

    // Turtle may begin with an IRI in angle brackets too, but that has no spaces.
    const bool is_xml = start.starts_with("<?") || start.starts_with("<!") ||
                        (start.starts_with('<') && root_tag(start).find_first_of(white_space) != std::string::npos);
    if (!is_xml) return Syntax::turtle;
    const std::string_view tag = root_tag(start);
    const std::string_view root = tag.substr(0, tag.find_first_of(white_space));
    if (root == "Ontology") refuse("OWL/XML");
    if (root == "html") throw InputError(file, "this is a web page; download the raw ontology file instead");
    return Syntax::rdf_xml;
}

void check_xml(std::string_view text, const Location& file) {
    check_entities(text, file);
    check_elements(text, file);
}

int TurtleBlock::line_of(std::string_view local_name) const {
    constexpr std::size_t most_searched = 4000;  // bytes; this is asked for each triple
    const std::string_view searched = text.substr(0, most_searched);
    std::size_t at = local_name.empty() ? std::string_view::npos : searched.find(local_name, 1);
    for (; at != std::string_view::npos; at = searched.find(local_name, at + 1)) {
        const std::string_view next = searched.substr(at + local_name.size(), 1);
        const bool ends = next.empty() || std::isalnum(static_cast<unsigned char>(next.front())) == 0;
        if (ends && (searched[at - 1] == ':' || searched[at - 1] == '#'))
            return first_line + count_lines(searched.substr(0, at));
    }
    return first_line;
}

std::vector<TurtleBlock> split_turtle(std::string_view text, const Location& file) {
    constexpr std::size_t longest_block = 1'000'000;  // bytes; Raptor holds all its triples at once
    std::vector<TurtleBlock> blocks;
    std::size_t begin = 0;
    int line = 1;
    int depth = 0;
    char last = 0;
    const auto close_block = [&](std::size_t end) {
        const std::string_view block = text.substr(begin, end - begin);
        const std::size_t start = block.size() - without_leading_comments(block).size();
        if (block.size() - start > longest_block)
            fail_at(text, begin + start, file, "this statement or line is longer than the limit of 1 MB; split it");
        blocks.push_back({block.substr(start), line + count_lines(block.substr(0, start))});
        line += count_lines(block);
        begin = end;
        last = 0;
    };
    for (std::size_t i = 0; i < text.size();) {
        const char letter = text[i];
        const std::size_t end = end_of_token(text, i);
        if (letter == '<' && end - i > longest_iri) fail_at(text, i, file, "this IRI is too long; shorten it");
        if (letter == '[' || letter == '(') ++depth;
        if (letter == ']' || letter == ')') --depth;
        if (depth > deepest) fail_at(text, i, file, "brackets are nested more than 100 deep; name the inner parts");
        if (letter == '\n' && last == '.' && depth == 0) close_block(end);
        if (letter != '#' && white_space.find(letter) == std::string_view::npos) last = letter;
        i = end;
    }
    close_block(text.size());
    return blocks;
}

}  // namespace simrob::host::ontology
