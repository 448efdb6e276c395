#include "io/editing/text_patch.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "core/model/letter_case.hpp"
#include "io/editing/block_text.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

/// Without their line ends.
std::vector<std::string> text_lines(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (line.ends_with('\r')) line.pop_back();
        lines.push_back(line);
    }
    return lines;
}

bool is_blank_or_comment(const std::string& line) {
    const std::size_t first = line.find_first_not_of(" \t");
    return first == std::string::npos || line[first] == '#';
}

/// From its # on, or "".
std::string comment_in(const std::string& line) {
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char before = i > 0 ? line[i - 1] : ' ';
        if (quote != 0) {
            if (line[i] == quote && before != '\\') quote = 0;
        } else if ((line[i] == '"' || line[i] == '\'') && std::string_view(" [{,").find(before) != std::string::npos) {
            quote = line[i];
        } else if (line[i] == '#' && (before == ' ' || before == '\t')) {
            return line.substr(i);
        }
    }
    return {};
}

class TextPatcher {
public:
    explicit TextPatcher(const std::string& text) : lines_(text_lines(text)) {}

    /// Empty if the entries do not begin lines.
    std::string patch_document(const Value& written, const Value& wanted) {
        patch_children(written, wanted, {0, lines_.size()}, true);
        return result_;
    }

private:
    /// Lines from `first` up to but not including `last`, counted from 0.
    struct Span {
        std::size_t first = 0;
        std::size_t last = 0;
        std::size_t column = 0;  ///< of the key or the dash
    };

    /// One for each child, without the comments after it. None unless each child begins a line.
    std::vector<Span> spans_of(const Value& parent, const Span& whole, bool may_share_line) const {
        std::vector<Span> spans;
        for (const Value& child : parent.children) {
            const auto first = static_cast<std::size_t>(child.location.line - 1);
            const std::size_t earliest =
                spans.empty() ? whole.first + (may_share_line ? 0 : 1) : spans.back().first + 1;
            if (first < earliest || first >= whole.last) return {};
            const std::size_t column = lines_[first].find_first_not_of(parent.is_list() ? " " : " -");
            const std::string head = parent.is_list() ? "- " : lower_case(child.key) + ":";
            if (column == std::string::npos || lower_case(lines_[first].substr(column, head.size())) != head) return {};
            if (!spans.empty()) spans.back().last = first;
            spans.push_back({first, whole.last, column});
        }
        for (Span& span : spans) {
            while (is_blank_or_comment(lines_[span.last - 1]))
                --span.last;
        }
        return spans;
    }

    /// Writes nothing and returns false if the children cannot be patched one by one.
    bool patch_children(const Value& written, const Value& wanted, const Span& whole, bool may_share_line) {
        const std::vector<Span> spans = spans_of(written, whole, may_share_line);
        if (spans.empty() || wanted.kind != written.kind || wanted.children.empty()) return false;
        const bool holds_dash = lines_[spans.front().first].find_first_not_of(' ') < spans.front().column;
        if (holds_dash && wanted.children.front().key != written.children.front().key) return false;

        copy_lines(whole.first, spans.front().first);
        std::size_t next = 0;
        const auto copy_comments_before = [&](std::size_t index) {
            if (index > 0) copy_lines(spans[index - 1].last, spans[index].first);
        };
        for (const Value& child : wanted.children) {
            const auto is_source = [&](const Value& old) {
                return written.is_list() ? old.location == child.location : old.key == child.key;
            };
            const auto source = std::find_if(written.children.begin() + static_cast<std::ptrdiff_t>(next),
                                             written.children.end(), is_source);
            if (source == written.children.end()) {
                result_ += block_text(child, spans.front().column, written.is_list());
                continue;
            }
            for (; written.children.begin() + static_cast<std::ptrdiff_t>(next) <= source; ++next) {
                copy_comments_before(next);
            }
            patch_child(*source, child, spans[next - 1], written.is_list());
        }
        for (; next < spans.size(); ++next) {
            copy_comments_before(next);
        }
        copy_lines(spans.back().last, whole.last);
        return true;
    }

    void patch_child(const Value& written, const Value& wanted, const Span& span, bool is_item) {
        if (are_equivalent(written, wanted)) return copy_lines(span.first, span.last);
        if (patch_children(written, wanted, span, is_item && written.is_map())) return;
        for (std::size_t i = span.first + 1; i < span.last; ++i) {
            if (const std::string comment = comment_in(lines_[i]); !comment.empty())
                result_ += std::string(span.column, ' ') + comment + "\n";
        }
        std::string text = block_text(wanted, span.column, is_item);
        text.replace(0, span.column, lines_[span.first], 0, span.column);  // which may hold an item's dash
        if (const std::string comment = comment_in(lines_[span.first]); !comment.empty())
            text.insert(text.find('\n'), "  " + comment);
        result_ += text;
    }

    void copy_lines(std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            result_ += lines_[i] + "\n";
        }
    }

    std::vector<std::string> lines_;
    std::string result_;
};

bool parses_to(const std::string& text, const Value& tree) {
    try {
        return are_equivalent(parse_yaml(text, Location::in_file("patched.yaml")), tree);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

std::string patched_text(const std::string& text, const Value& written, const Value& wanted) {
    std::string patched = TextPatcher(text).patch_document(written, wanted);
    if (!parses_to(patched, wanted)) patched = leading_comments(text) + document_text(wanted);
    if (text.find("\r\n") != std::string::npos) boost::replace_all(patched, "\n", "\r\n");
    return patched;
}

std::string leading_comments(const std::string& text) {
    std::string comments;
    for (const std::string& line : text_lines(text)) {
        if (!is_blank_or_comment(line)) break;
        comments += line + "\n";
    }
    return comments;
}

bool are_equivalent(const Value& one, const Value& other) {
    if (one.kind != other.kind || one.text != other.text || one.children.size() != other.children.size()) return false;
    if (!one.is_map()) return std::ranges::equal(one.children, other.children, are_equivalent);
    return std::ranges::all_of(one.children, [&](const Value& entry) {
        const Value* counterpart = other.find(entry.key);
        return counterpart != nullptr && are_equivalent(entry, *counterpart);
    });
}

}  // namespace simrob::host
