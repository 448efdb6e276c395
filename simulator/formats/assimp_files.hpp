// Lets assimp read through a FileSource.
#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <assimp/IOSystem.hpp>
#include <map>

#include "model/file_source.hpp"

namespace simrob {

class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(FileSource& files, const std::filesystem::path& main_file, const Location& asked_at) : files_(files) {
        contents_[main_file.string()] = files.read(main_file, asked_at);
    }

    bool Exists(const char* path) const override { return files_.find_ignoring_case(path).has_value(); }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (!contents_.contains(path)) {
            const auto found = files_.find_ignoring_case(path);
            if (!found) return nullptr;
            contents_[path] = files_.read(*found, {});
        }
        const std::string& content = contents_[path];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    FileSource& files_;
    std::map<std::string, std::string> contents_;  ///< assimp opens a file several times
};

}  // namespace simrob
