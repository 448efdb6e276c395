#include "runtime/platform/installation.hpp"

#include <dlfcn.h>

namespace simrob::host {
namespace {

const std::filesystem::path& loaded_file() {
    static const std::filesystem::path file = [] {
        Dl_info library{.dli_fname = ""};
        dladdr(&file, &library);
        std::error_code gone;
        return std::filesystem::canonical(library.dli_fname, gone);
    }();
    return file;
}

/// The loader may have had a relative path, which holds only until the program changes its folder.
[[gnu::constructor]] void find_file_on_loading() {
    loaded_file();
}

}  // namespace

std::filesystem::path library_file() {
    return loaded_file();
}

std::filesystem::path installation_prefix() {
    return loaded_file().parent_path().parent_path();
}

}  // namespace simrob::host
