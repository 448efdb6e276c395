#include "runtime/platform/plugin_image.hpp"

#include <elf.h>
#include <link.h>

#include <cstring>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

using FileHeader = ElfW(Ehdr);
using SegmentHeader = ElfW(Phdr);
using SectionHeader = ElfW(Shdr);
using Symbol = ElfW(Sym);
using DynamicEntry = ElfW(Dyn);

bool holds(const std::string& image, std::size_t offset, std::size_t size) {
    return offset <= image.size() && size <= image.size() - offset;
}

/// Entry `index` of a table that starts at `offset`; all zeros if it lies outside the image.
template <typename Record>
Record record_at(const std::string& image, std::size_t offset, std::size_t index = 0) {
    Record record{};
    const std::size_t start = offset + index * sizeof(Record);
    if (holds(image, start, sizeof(Record))) std::memcpy(&record, image.data() + start, sizeof(Record));
    return record;
}

}  // namespace

void check_image(const std::string& image) {
    if (!image.starts_with(ELFMAG)) {
        throw ControllerError(
            "it is not a compiled plugin. Build the source first, as in: "
            "c++ -shared -fPIC -I SIMROB/sdk/include mine.cpp -o mine.so");
    }
    const auto header = record_at<FileHeader>(image, 0);
    bool whole = holds(image, 0, sizeof(header)) &&
                 holds(image, header.e_shoff, header.e_shnum * sizeof(SectionHeader)) &&
                 holds(image, header.e_phoff, header.e_phnum * sizeof(SegmentHeader));
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = record_at<SegmentHeader>(image, header.e_phoff, i);
        whole = whole && holds(image, segment.p_offset, segment.p_filesz);
    }
    if (!whole) throw ControllerError("the file is cut short; build it again, and wait for the build to finish");
    if (header.e_type != ET_DYN) throw ControllerError("it is not a shared library; link it with -shared");
}

std::string needed_library(const std::string& image, std::string_view prefix) {
    if (!image.starts_with(ELFMAG)) return {};
    const auto header = record_at<FileHeader>(image, 0);
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const auto section = record_at<SectionHeader>(image, header.e_shoff, i);
        if (section.sh_type != SHT_DYNAMIC || !holds(image, section.sh_offset, section.sh_size)) continue;
        const auto names = record_at<SectionHeader>(image, header.e_shoff, section.sh_link);
        for (std::size_t entry = 0; entry < section.sh_size / sizeof(DynamicEntry); ++entry) {
            const auto need = record_at<DynamicEntry>(image, section.sh_offset, entry);
            const std::size_t start = names.sh_offset + need.d_un.d_val;
            if (need.d_tag != DT_NEEDED || !holds(image, start, 1)) continue;
            if (const std::string_view name = image.c_str() + start; name.starts_with(prefix)) return std::string(name);
        }
    }
    return {};
}

void privatise_unique_symbols(std::string& image) {
    const auto header = record_at<FileHeader>(image, 0);
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const auto section = record_at<SectionHeader>(image, header.e_shoff, i);
        if (section.sh_type != SHT_DYNSYM || !holds(image, section.sh_offset, section.sh_size)) continue;
        for (std::size_t entry = 0; entry < section.sh_size / sizeof(Symbol); ++entry) {
            auto symbol = record_at<Symbol>(image, section.sh_offset, entry);
            if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE) continue;
            symbol.st_info = static_cast<unsigned char>(ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info)));
            std::memcpy(image.data() + section.sh_offset + entry * sizeof(Symbol), &symbol, sizeof(Symbol));
        }
    }
}

}  // namespace simrob::host
