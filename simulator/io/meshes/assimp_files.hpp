// Lets assimp read a surveyed file and its side files from memory, and nothing else.
#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <assimp/IOSystem.hpp>

#include "io/meshes/survey.hpp"

namespace simrob::host::meshes {

class AssimpFiles final : public Assimp::IOSystem {
public:
    /// The survey's own content goes by `main_name`. `survey` must outlive it.
    AssimpFiles(const Survey& survey, std::string main_name) : survey_(survey), main_name_(std::move(main_name)) {}

    bool Exists(const char* name) const override { return name == main_name_ || survey_.side_files.contains(name); }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const std::string& content = name == main_name_ ? survey_.content : survey_.side_files.at(name);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const Survey& survey_;
    std::string main_name_;
};

}  // namespace simrob::host::meshes
