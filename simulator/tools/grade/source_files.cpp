#include "tools/grade/source_files.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <fstream>
#include <sstream>

#include "io/files/file_source.hpp"
#include "io/files/text.hpp"

namespace simrob::host {

bool is_clutter(const std::string& name) {
    return (name.starts_with('.') && name != ".") || name == "__MACOSX" || name == "__pycache__" ||
           name == "CMakeFiles";
}

bool has_extension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

bool is_document(const std::filesystem::path& file) {
    return has_extension(
        file, {".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".odp", ".mp4", ".mov", ".mkv", ".avi", ".webm"});
}

bool is_compiled_file(const std::filesystem::path& file) {
    return has_extension(file, {".c", ".cc", ".cpp", ".cxx"});
}

bool is_header_file(const std::filesystem::path& file) {
    return has_extension(file, {".h", ".hh", ".hpp"});
}

bool is_source_file(const std::filesystem::path& file) {
    return is_compiled_file(file) || is_header_file(file) || has_extension(file, {".py"});
}

Paths files_in(const std::filesystem::path& folder) {
    Paths files;
    for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename() == "CMakeFiles") entry.disable_recursion_pending();
        if (is_regular_file(entry->symlink_status())) files.push_back(*entry);
    }
    std::ranges::sort(files, {},
                      [](const auto& file) { return std::pair(std::distance(file.begin(), file.end()), file); });
    return files;
}

std::string content_of(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(content).str();
}

std::uint64_t likeness_of(const std::filesystem::path& file) {
    std::string text = decode_text(content_of(file));
    std::erase_if(text, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
    const boost::uuids::uuid digest = boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text);
    return boost::endian::load_big_u64(digest.begin());
}

}  // namespace simrob::host
