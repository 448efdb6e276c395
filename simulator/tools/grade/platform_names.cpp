#include "tools/grade/platform_names.hpp"

#include <algorithm>
#include <regex>
#include <set>

namespace simrob::host {

std::optional<PlatformName> parse_platform_name(const std::string& name) {
    constexpr std::size_t longest = 255;  // bytes in a file's name
    if (name.size() > longest) return std::nullopt;
    static const std::regex moodle(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))");
    static const std::regex anonymous(R"((LATE_)?(anon_[[:alnum:]]{5})_(\d{1,18})_(.+))");
    static const std::regex canvas(R"((.*?)(_LATE|_late)?_([1-9]\d*)_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html)))");
    std::smatch part;
    if (std::regex_match(name, part, moodle))
        return PlatformName{{"moodle", part[1], part[2]}, "moodle " + part[part[2].matched ? 2 : 1].str(), part[3]};
    if (std::regex_match(name, part, anonymous))
        return PlatformName{{"canvas", part[2], "", part[1].matched}, part[2], part[4], std::stoull(part[3])};
    if (!std::regex_match(name, part, canvas)) return std::nullopt;
    return PlatformName{{"canvas", part[1], part[3], part[2].matched},
                        "canvas " + part[3].str() + " " + part[1].str(),
                        part[part[5].matched ? 5 : 6],
                        part[4].matched ? std::stoull(part[4]) : 0};
}

bool is_download(const std::vector<std::string>& names) {
    std::set<std::string> students;
    std::size_t matches = 0;
    bool is_typical = false;
    for (const std::string& name : names) {
        const std::optional<PlatformName> parsed = parse_platform_name(name);
        if (!parsed) continue;
        if (parsed->student.platform == "moodle") return true;
        ++matches;
        students.insert(parsed->key);
        is_typical = is_typical || parsed->upload >= 100 || parsed->student.is_late;
    }
    if (matches == names.size()) return students.size() > 1 || is_typical;
    return is_typical && students.size() > 2 && 4 * matches >= 3 * names.size();  // someone has added a file or two
}

std::string without_canvas_suffix(const std::string& file) {
    static const std::regex suffix(
        R"((.+?)(?:-[1-9]\d?|-[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})+((?:\.[a-zA-Z]\w*)*))");
    std::smatch part;
    return std::regex_match(file, part, suffix) ? part[1].str() + part[2].str() : file;
}

}  // namespace simrob::host
