// simrob-import: parses one mesh after another for the library, each within limits of memory and time.
#include <map>

#include "io/meshes/limits.hpp"
#include "runtime/import/helper/assimp_scene.hpp"
#include "runtime/import/messages.hpp"
#include "runtime/platform/socket_stream.hpp"
#include "runtime/platform/work_limit.hpp"

namespace simrob::host::meshes {
namespace {

/// Several times what assimp needs for sound files of this size. FBX is often compressed.
void limit_for(Format format, std::uint64_t file_bytes, std::optional<WorkLimit>& limit) {
    constexpr std::uint64_t megabyte = 1'000'000;
    limit.emplace(600 * megabyte + (format == Format::fbx ? 200 : 50) * file_bytes, 3 + 4 * file_bytes / megabyte);
}

Reply answer(const ImportRequest& request, SocketStream& library) {
    std::optional<WorkLimit> limit;
    std::uint64_t file_bytes = request.content.size();
    std::map<std::string, std::string> side_files;
    const auto read_side_file = [&](const std::string& name) -> std::string_view {
        const auto [entry, is_new] = side_files.try_emplace(name);
        if (is_new) {
            limit.reset();
            send_message(library, Reply{Reply::Kind::wants_side_file, name});
            entry->second = receive_message<std::string>(library).value_or("");
            file_bytes += entry->second.size();
            limit_for(request.format, file_bytes, limit);
        }
        return entry->second;
    };
    try {
        limit_for(request.format, file_bytes, limit);
        return {.scene = parse_with_assimp(request, read_side_file)};
    } catch (const Refusal& refusal) {
        return {Reply::Kind::refusal, refusal.what()};
    }
}

}  // namespace
}  // namespace simrob::host::meshes

int main() {
    using namespace simrob::host::meshes;
    auto library = simrob::host::SocketStream::to_parent();
    while (const auto request = receive_message<ImportRequest>(library)) {
        send_message(library, answer(*request, library));
    }
}
