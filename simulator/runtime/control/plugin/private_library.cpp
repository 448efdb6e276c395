#include "runtime/control/plugin/private_library.hpp"

#include <fmt/format.h>

#include <boost/core/demangle.hpp>
#include <boost/dll/shared_library.hpp>

#include "core/model/errors.hpp"
#include "io/files/draft_file.hpp"
#include "runtime/platform/file_status.hpp"
#include "runtime/platform/plugin_image.hpp"
#include "runtime/platform/process_tree.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

/// One that finds its own libraries relative to itself must be copied within its folder.
fs::path copy_location(const fs::path& original, const std::string& image) {
    fs::path absolute = fs::absolute(original);
    const bool must_stay = image.find("$ORIGIN") != std::string::npos && is_writable(absolute.parent_path());
    return must_stay ? absolute : fs::temp_directory_path() / original.filename();
}

/// The rest of `text` after `marker`, up to the first of `ends`; "" without the marker.
std::string text_after(const std::string& text, std::string_view marker, const char* ends) {
    const std::size_t found = text.find(marker);
    if (found == std::string::npos) return {};
    const std::size_t start = found + marker.size();
    return text.substr(start, text.find_first_of(ends, start) - start);
}

std::string explain_load_failure(const std::string& failure, const fs::path& copy) {
    if (const std::string symbol = text_after(failure, "undefined symbol: ", "),"); !symbol.empty()) {
        return fmt::format(
            "it uses '{}', an undefined symbol. Add the source file or library that defines it to the build",
            boost::core::demangle(symbol.c_str()));
    }
    std::string cause = text_after(failure, "(dlerror: ", ")");
    if (cause.empty() || cause.starts_with("libsimrob"))
        return "it is not built as a controller. Name a library of kinds under a scenario's `kinds`";
    const bool about_itself = cause.starts_with(copy.string());
    if (about_itself) cause.erase(0, copy.string().size() + 2);
    if (cause.find("failed to map segment") != std::string::npos) {
        return fmt::format("programs may not run from {}; set TMPDIR to another folder", copy.parent_path().string());
    }
    if (!about_itself) return fmt::format("a library that it needs is missing ({}); install it", cause);
    return fmt::format("the system cannot load it ({}); build it again on this machine, with -shared -fPIC", cause);
}

}  // namespace

PrivateLibrary::PrivateLibrary(const fs::path& path, std::string image) {
    check_image(image);
    privatise_unique_symbols(image);
    // Deleted as soon as it is mapped, so nothing is left behind even after a crash. But gdb reads it later.
    const auto copy = std::make_shared<DraftFile>(copy_location(path, image));
    if (static const bool is_debugged = is_being_debugged(); is_debugged) kept_copy_ = copy;
    copy->write(image);
    copy->flush();
    try {
        library_ = std::make_shared<boost::dll::shared_library>(
            copy->path().string(), boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local);
    } catch (const boost::system::system_error& error) {
        throw ControllerError(explain_load_failure(error.what(), copy->path()));
    }
}

void* PrivateLibrary::find(const char* symbol) const {
    const auto& library = *static_cast<const boost::dll::shared_library*>(library_.get());
    return library.has(symbol) ? &library.get<char>(symbol) : nullptr;
}

}  // namespace simrob::host
