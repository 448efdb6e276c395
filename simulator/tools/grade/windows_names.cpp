#include "tools/grade/windows_names.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>

#include "io/files/text.hpp"

namespace simrob::host {

void add_windows_names(const std::filesystem::path& top) {
    const Paths files = files_in(top);
    std::multimap<std::string, std::filesystem::path> by_name;
    std::set<std::string> quoted;
    for (const std::filesystem::path& file : files) {
        by_name.emplace(lower_case(file.filename().string()), file);
        if (!is_source_file(file)) continue;
        std::vector<std::string> pieces;
        boost::split(pieces, content_of(file), boost::is_any_of("\"'<>"));
        for (const std::string& piece : pieces) {
            quoted.insert({piece, boost::replace_all_copy(piece, "\\\\", "\\")});
        }
    }
    std::intmax_t room = 50'000'000;  // bytes, since one file has countless spellings
    for (const std::string& spelling : quoted) {
        const std::string plain = lower_case(boost::replace_all_copy(spelling, "\\", "/"));
        const auto [first, last] = by_name.equal_range(plain.substr(plain.rfind('/') + 1));
        for (auto match = first; match != last; ++match) {
            const std::string relative = "/" + match->second.lexically_relative(top).generic_string();
            if (!lower_case(relative).ends_with("/" + plain)) continue;
            const std::filesystem::path name =
                top.string() + relative.substr(0, relative.size() - plain.size()) + spelling;
            std::error_code taken;
            if (exists(name, taken)) continue;
            room -= 10'000 + static_cast<std::intmax_t>(file_size(match->second));
            if (room < 0) return;
            create_directories(name.parent_path(), taken);
            copy_file(match->second, name, taken);
        }
    }
}

}  // namespace simrob::host
