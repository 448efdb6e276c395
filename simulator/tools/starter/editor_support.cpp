#include "tools/starter/editor_support.hpp"

#include <fmt/format.h>

#include "io/scenario/document_kind.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

/// "scenario" or "robot", by the path that the file will have.
std::map<std::filesystem::path, std::string> formats_of_new_files(const StarterRequest& request) {
    const std::filesystem::path folder = request.folder;
    if (request.is_assignment) return {{folder / "road.yaml", "scenario"}};
    if (request.handed_out.empty()) return {{folder / "scenario.yaml", "scenario"}};
    Workspace workspace;
    std::map<std::filesystem::path, std::string> formats;
    for (const std::filesystem::path& needed : request.needed) {
        if (needed.extension() != ".yaml" && needed.extension() != ".yml") continue;
        const std::filesystem::path source = absolute(needed).lexically_normal();
        const DocumentKind kind = document_kind(Value::scalar(source.string(), {}), workspace.assets);
        if (kind != DocumentKind::scenario && kind != DocumentKind::robot) continue;
        formats[folder / source.lexically_relative(request.handed_out.parent_path().lexically_normal())] =
            kind == DocumentKind::robot ? "robot" : "scenario";
    }
    return formats;
}

/// A line cannot go before a byte order mark, and a file that starts with a brace may be meant as JSON.
bool can_take_a_comment(const std::string& text) {
    return !text.empty() && static_cast<unsigned char>(text.front()) < 0x80 && text.front() != '{';
}

}  // namespace

void add_editor_support(const StarterRequest& request, std::map<std::filesystem::path, std::string>& files) {
    constexpr std::string_view marker = "# yaml-language-server:";
    for (const auto& [path, format] : formats_of_new_files(request)) {
        const auto file = files.find(path);
        if (file == files.end() || !can_take_a_comment(file->second)) continue;
        const std::string name = format + ".schema.json";
        const std::filesystem::path schema = std::filesystem::path(request.folder) / ".simrob" / name;
        if (std::string& text = file->second; text.find(marker) == std::string::npos) {
            const std::string relative = schema.lexically_relative(path.parent_path()).generic_string();
            text.insert(0, fmt::format("{} $schema={}\n", marker, relative));
        }
        if (!DiskFiles().exists(schema))
            files[schema] = DiskFiles().read(request.prefix / "share/simrob/schema" / name, {});
    }
}

}  // namespace simrob::host
