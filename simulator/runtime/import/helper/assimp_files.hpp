// Lets assimp read a mesh file and its side files from memory, and nothing from the disk.
#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <assimp/IOSystem.hpp>
#include <functional>
#include <string>
#include <string_view>

namespace simrob::host::meshes {

/// Gives the content of a file that the mesh file names. That must outlive the parsing.
using SideFileReader = std::function<std::string_view(const std::string& name)>;

class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(std::string name, std::string_view content, SideFileReader read_side_file)
        : name_(std::move(name)), content_(content), read_side_file_(std::move(read_side_file)) {}

    bool Exists(const char* name) const override { return name == name_; }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string_view content = name == name_ ? content_ : read_side_file_(name);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    std::string name_;
    std::string_view content_;
    SideFileReader read_side_file_;
};

}  // namespace simrob::host::meshes
