#include "study/batch/digested_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "model/hash.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view installed_mark = "(SimRob)/";

std::string digest_of(std::string_view bytes) {
    Hash hash;
    hash.add_word(bytes.size());
    for (std::size_t start = 0; start < bytes.size(); start += sizeof(std::uint64_t)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + start, std::min(sizeof word, bytes.size() - start));
        hash.add_word(word);
    }
    return fmt::format("{:016x}", hash.value());
}

/// Every word on a line that has an `import`.
std::set<std::string> imported_names(const std::string& source) {
    std::set<std::string> names;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        if (line.find("import") == std::string::npos) continue;
        std::ranges::replace_if(
            line, [](char letter) { return std::strchr(",.;:()'\"#/", letter) != nullptr; }, ' ');
        std::istringstream words(line);
        names.insert(std::istream_iterator<std::string>(words), {});
    }
    return names;
}

}  // namespace

std::string DigestedFiles::name_of_file(const fs::path& path) const {
    const fs::path whole = absolute(path).lexically_normal();
    const std::string within = whole.lexically_relative(installation_).string();
    const bool is_installed =
        within.starts_with("share/simrob/") || within.starts_with("lib/simrob/") || within == "bin/simrob";
    return is_installed ? std::string(installed_mark) + within : whole.lexically_proximate(fs::current_path()).string();
}

std::string DigestedFiles::read(const fs::path& path, const Location& asked_at) {
    std::string content = disk_.read(path, asked_at);
    const bool is_first = digests_.insert_or_assign(name_of_file(path), digest_of(content)).second;
    if (is_first && lower_case(path.extension()) == ".py") note_imports(absolute(path), content);
    return content;
}

void DigestedFiles::note_use(const fs::path& path) {
    std::error_code ignored;
    if (is_regular_file(path, ignored)) read(path, {});
}

void DigestedFiles::note_imports(const fs::path& script, const std::string& source) {
    for (const std::string& name : imported_names(source)) {
        note_use(script.parent_path() / (name + ".py"));
        std::error_code no_package;
        for (const auto& entry : fs::recursive_directory_iterator(script.parent_path() / name, no_package)) {
            if (entry.path().extension() == ".py") note_use(entry.path());
        }
    }
}

InputDigests DigestedFiles::digest_anew(const InputDigests& earlier) {
    InputDigests now{{name_of_file(installation_ / "bin/simrob"), digest_of(disk_.read("/proc/self/exe", {}))}};
    for (const auto& [name, digest] : earlier) {
        const fs::path path =
            name.starts_with(installed_mark) ? installation_ / name.substr(installed_mark.size()) : fs::path(name);
        now.emplace(name, exists(path) ? digest_of(disk_.read(path, {})) : "missing");
    }
    return now;
}

}  // namespace simrob
