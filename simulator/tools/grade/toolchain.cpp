#include "tools/grade/toolchain.hpp"

#include <fmt/format.h>

#include <sstream>

#include "core/model/errors.hpp"
#include "io/files/file_source.hpp"
#include "runtime/control/worker_process.hpp"
#include "runtime/platform/scratch_folder.hpp"

namespace simrob::host {
namespace {

constexpr double toolkit_patience = 120;  // s, which only a hang reaches

}  // namespace

Toolchain::Toolchain(std::filesystem::path installation, bool must_confine)
    : prefix(std::move(installation)), sandbox(must_confine ? Sandbox::strongest(prefix) : Sandbox()) {
    find_python();
    has_ninja = can_run("ninja");
    std::istringstream flags(
        output_of({.arguments = {"pkg-config", "--cflags", "eigen3"}}, toolkit_patience).value_or(""));
    eigen_flags.assign(std::istream_iterator<std::string>(flags), {});
    for (const std::string& flag : eigen_flags) {
        if (flag.starts_with("-I")) sandbox.readable.emplace_back(flag.substr(2));
    }
    for (const char* folder : {"share/simrob/templates", "share/simrob/python"}) {
        for (const std::filesystem::path& file : files_in(prefix / folder)) {
            if (file.parent_path().filename() != "solutions") starters.insert(likeness_of(file));
        }
    }
    for (const std::filesystem::path& file : files_in(prefix / "share/simrob/assignments")) {
        if (file.stem() == "starter") starters.insert(likeness_of(file));
    }
    for (const std::filesystem::path& file : files_in(prefix / "lib/simrob/plugins")) {
        bundled.insert(likeness_of(file));
    }
    std::istringstream sources(content_of(prefix / "share/simrob/bundled_sources.txt"));
    bundled.insert(std::istream_iterator<std::uint64_t>(sources >> std::hex), {});
}

/// It may lie in a home folder, and be started by a script that needs more of that. So it is asked where it is.
void Toolchain::find_python() {
    constexpr const char* question =
        "import os, sys; paths = [sys.executable, sys.prefix, sys.base_prefix, *sys.path[1:]]; "
        "sys.stdout.buffer.write(os.fsencode(chr(10).join(paths)))";
    sandbox.python = chosen_python();
    std::istringstream answer(
        output_of({.arguments = {sandbox.python, "-c", question}, .folder = "/"}, toolkit_patience).value_or(""));
    std::string line;
    for (int index = 0; std::getline(answer, line); ++index) {
        const std::filesystem::path path = line;
        if (index == 1 || index == 2) {
            sandbox.readable.insert(sandbox.readable.end(),
                                    {path / "bin", path / "lib", path / "lib64", path / "pyvenv.cfg"});
            continue;
        }
        sandbox.readable.push_back(path);
        if (index == 0) sandbox.python = line;
        if (index > 2) sandbox.python_path += (sandbox.python_path.empty() ? "" : path_list_separator) + line;
    }
}

bool Toolchain::can_run(const std::string& program) const {
    const ScratchFolder scratch;
    return output_of(sandbox.wrap({.arguments = {program, "--version"}, .folder = scratch.path()}, scratch.path()),
                     toolkit_patience)
        .has_value();
}

void Toolchain::require(const std::string& program) const {
    const std::lock_guard lock(mutex_);
    if (known_to_run_.contains(program)) return;
    if (!can_run(program)) {
        throw SystemError(
            fmt::format("cannot start '{}'; install it{}. Then run the same command again to continue", program,
                        sandbox.kind == Sandbox::Kind::none ? "" : " under /usr, where the sandbox sees it"));
    }
    known_to_run_.insert(program);
}

}  // namespace simrob::host
