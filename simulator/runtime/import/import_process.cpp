#include "runtime/import/import_process.hpp"

#include <fmt/format.h>

#include <mutex>

#include "io/meshes/scanning.hpp"
#include "runtime/import/messages.hpp"
#include "runtime/platform/socket_stream.hpp"
#include "runtime/platform/work_limit.hpp"

namespace simrob::host::meshes {
namespace {

/// One run of the program.
class ImportProcess {
public:
    explicit ImportProcess(const std::filesystem::path& program)
        : program_(program), socket_(start_with_socket({{program.string()}}, process_)) {}

    bool is_inherited() const { return socket_.is_inherited(); }
    bool is_usable() { return !is_inherited() && !process_->wait(0); }

    Scene parse(const ImportRequest& request, SideFiles& side_files) {
        send_message(socket_, request);
        Reply reply = receive();
        for (; reply.kind == Reply::Kind::wants_side_file; reply = receive()) {
            const std::optional<std::string> content = side_files.read(reply.text);
            if (!content) {
                throw Refusal(
                    fmt::format("its buffer '{}' is missing. Put that file beside the mesh", excerpt(reply.text)));
            }
            send_message(socket_, *content);
        }
        if (reply.kind == Reply::Kind::refusal) throw Refusal(reply.text);
        return std::move(reply.scene);
    }

private:
    Reply receive() {
        if (std::optional<Reply> reply = receive_message<Reply>(socket_)) return std::move(*reply);
        const ProcessEnd end = process_->wait(1).value_or(ProcessEnd());
        if (end.exit_status == not_installed_status) {
            throw SystemError(
                fmt::format("'{}' needs a library that is missing; run it to see which one, and install that library",
                            program_.string()));
        }
        throw damaged(WorkLimit::has_killed(end) ? "reading it took more time than a file of its size should need"
                                                 : "reading it crashed the parser");
    }

    std::filesystem::path program_;
    std::optional<ChildProcess> process_;
    SocketStream socket_;
};

/// After the user's program has forked, the copy must leave the original's process alone.
struct EndUnlessInherited {
    void operator()(ImportProcess* process) const {
        if (!process->is_inherited()) delete process;
    }
};

class ProcessImporter final : public MeshImporter {
public:
    explicit ProcessImporter(std::filesystem::path program) : program_(std::move(program)) {}

    Scene parse(const ImportRequest& request, SideFiles& side_files) override {
        const std::scoped_lock lock(mutex_);
        // A failure ends the process, since it may have left that with a corrupt heap.
        Running process = std::move(idle_);
        if (!process || !process->is_usable()) process = Running(new ImportProcess(program_));
        Scene scene = process->parse(request, side_files);
        idle_ = std::move(process);
        return scene;
    }

private:
    using Running = std::unique_ptr<ImportProcess, EndUnlessInherited>;

    std::filesystem::path program_;
    std::mutex mutex_;
    Running idle_;
};

}  // namespace
}  // namespace simrob::host::meshes

namespace simrob::host {

std::shared_ptr<MeshImporter> make_mesh_importer(const std::filesystem::path& prefix) {
    return std::make_shared<meshes::ProcessImporter>(prefix / "lib/simrob/simrob-import");
}

}  // namespace simrob::host
