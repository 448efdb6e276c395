#include "study/grading/submission.hpp"

#include <fmt/format.h>

#include <set>

#include "model/file_source.hpp"
#include "study/plain_text.hpp"

namespace simrob {
namespace {

std::string as_folder_name(const std::string& text) {
    constexpr std::size_t longest = 100;                               // bytes; two such names must fit in one
    std::string name = printable(printable(text).substr(0, longest));  // the cut may split a letter
    for (char& letter : name) {
        if (std::string_view("\n\t\\:*?\"<>|").find(letter) != std::string_view::npos) letter = '_';
    }
    return name.empty() || name.starts_with('.') ? "_" + name : name;
}

}  // namespace

std::vector<Submission> name_submissions(const std::vector<std::filesystem::path>& paths) {
    std::vector<Submission> submissions;
    std::vector<std::string> folders;
    std::multiset<std::string> wanted;
    for (const std::filesystem::path& path : paths) {
        std::filesystem::path whole = absolute(path).lexically_normal();
        if (!whole.has_filename()) whole = whole.parent_path();
        std::error_code ignored;
        submissions.push_back({path, as_folder_name(is_directory(whole, ignored) ? whole.filename() : whole.stem())});
        folders.push_back(whole.parent_path().filename());
        wanted.insert(lower_case(submissions.back().name));
    }
    std::set<std::string> taken;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
        std::string& name = submissions[i].name;
        if (wanted.count(lower_case(name)) == 1) continue;
        const std::string stem = as_folder_name(folders[i]) + "-" + name;
        name = stem;
        for (int copy = 2; wanted.contains(lower_case(name)) || !taken.insert(lower_case(name)).second; ++copy) {
            name = fmt::format("{}-{}", stem, copy);
        }
    }
    return submissions;
}

}  // namespace simrob
