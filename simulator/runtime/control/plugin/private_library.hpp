// A shared library of the user's, loaded from a private copy of its file. Its global variables start fresh and are
// shared with no other copy, and rebuilding the file does not disturb it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace simrob::host {

/// It stays loaded while any copy of this object lasts.
class PrivateLibrary {
public:
    /// `image` is the content of the file at `path`. Throws ControllerError if it cannot be loaded.
    PrivateLibrary(const std::filesystem::path& path, std::string image);

    /// Null if it does not export the symbol.
    void* find(const char* symbol) const;

private:
    std::shared_ptr<void> kept_copy_;
    std::shared_ptr<void> library_;
};

}  // namespace simrob::host
