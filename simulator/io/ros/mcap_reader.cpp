#include "io/ros/mcap_reader.hpp"

#include <fmt/format.h>
#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>

#include "core/model/errors.hpp"
#include "core/model/letter_case.hpp"
#include "io/files/output_path.hpp"
#include "io/ros/mcap_records.hpp"

namespace simrob::host::ros {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_record = 1 << 30;
constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";

class McapFile {
public:
    McapFile(fs::path path, const std::function<void(const BagMessage&)>& visit)
        : path_(std::move(path)), visit_(visit) {}

    bool read() {
        if (start_of_file(path_, zstd_magic.size()) == zstd_magic) fail("this is compressed; unpack it with `unzstd`");
        if (start_of_file(path_, mcap_magic.size()) != mcap_magic)
            fail(
                "this is not an MCAP file. Record with `ros2 bag record -s mcap`, or convert it with "
                "`rosbags-convert`");
        std::ifstream stream(path_, std::ios::binary);
        std::uint64_t left = file_size(path_) - mcap_magic.size();
        stream.ignore(static_cast<std::streamsize>(mcap_magic.size()));
        std::string bytes;
        const auto load = [&](std::uint64_t size) {
            if (size > left) return false;
            if (size > largest_record) fail("a record is larger than 1 GiB; record it with smaller chunks");
            left -= size;
            bytes.resize(size);
            return !stream.read(bytes.data(), static_cast<std::streamsize>(size)).fail();
        };
        while (load(sizeof(Opcode) + sizeof(std::uint64_t))) {
            std::string_view head = bytes;
            const auto opcode = number<Opcode>(head);
            if (opcode == Opcode::data_end || opcode == Opcode::footer) return true;
            if (!load(number<std::uint64_t>(head))) break;
            opcode == Opcode::chunk ? take_chunk(bytes) : take_record(opcode, bytes);
        }
        return false;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const { throw InputError(Location::in_file(path_), problem); }
    [[noreturn]] void fail_as_damaged() const {
        fail("this bag is damaged; copy it again, or repair it with `mcap recover`");
    }

    std::string_view cut(std::string_view& bytes, std::uint64_t size) const {
        if (size > bytes.size()) fail_as_damaged();
        const std::string_view start = bytes.substr(0, size);
        bytes.remove_prefix(size);
        return start;
    }

    template <typename T>
    T number(std::string_view& bytes) const {
        T value{};
        std::memcpy(&value, cut(bytes, sizeof value).data(), sizeof value);
        return value;
    }

    std::string text(std::string_view& bytes) const { return std::string(cut(bytes, number<std::uint32_t>(bytes))); }

    std::string decompressed(const std::string& method, std::string_view bytes, std::uint64_t size) const {
        if (method.empty()) return std::string(bytes);
        if (size > largest_record) fail_as_damaged();
        std::string whole(size, 0);
        std::size_t made = whole.size();
        if (method == "zstd") {
            made = ZSTD_decompress(whole.data(), whole.size(), bytes.data(), bytes.size());
        } else if (LZ4F_dctx* context = nullptr;
                   method == "lz4" && LZ4F_createDecompressionContext(&context, LZ4F_VERSION) == 0) {
            std::size_t used = bytes.size();
            LZ4F_decompress(context, whole.data(), &made, bytes.data(), &used, nullptr);
            LZ4F_freeDecompressionContext(context);
        } else {
            fail(fmt::format("it is compressed with {:?}; use zstd, lz4 or nothing", method));
        }
        if (made != size) fail_as_damaged();
        return whole;
    }

    void take_chunk(std::string_view bytes) {
        cut(bytes, 2 * sizeof(std::uint64_t));  // its first and last time
        const auto size = number<std::uint64_t>(bytes);
        const auto checksum = number<std::uint32_t>(bytes);
        const std::string method = text(bytes);
        const std::string whole = decompressed(method, cut(bytes, number<std::uint64_t>(bytes)), size);
        if (checksum != 0 && checksum != crc32_z(0, reinterpret_cast<const Bytef*>(whole.data()), whole.size()))
            fail_as_damaged();
        for (std::string_view records = whole; !records.empty();) {
            const auto opcode = number<Opcode>(records);
            take_record(opcode, cut(records, number<std::uint64_t>(records)));
        }
    }

    void take_record(Opcode opcode, std::string_view bytes) {
        if (opcode < Opcode::schema || opcode > Opcode::message) return;
        const auto id = number<std::uint16_t>(bytes);
        if (opcode == Opcode::schema) {
            types_[id] = text(bytes);
        } else if (opcode == Opcode::channel) {
            const std::string& type = types_[number<std::uint16_t>(bytes)];
            const std::string topic = text(bytes);
            const std::string encoding = text(bytes);
            if (encoding == "ros1") fail("this is a bag of ROS 1; convert it with `rosbags-convert`");
            if (encoding == "cdr") channels_[id] = {topic.starts_with('/') ? topic : "/" + topic, type};
        } else if (const auto channel = channels_.find(id); channel != channels_.end()) {
            number<std::uint32_t>(bytes);  // its sequence number
            const auto time = number<std::uint64_t>(bytes);
            number<std::uint64_t>(bytes);  // when it was published
            if (bytes.starts_with(zstd_magic))
                fail("each message is compressed on its own; undo that with `ros2 bag convert` or `rosbags-convert`");
            visit_({channel->second.first, channel->second.second, time, bytes});
        }
    }

    fs::path path_;
    const std::function<void(const BagMessage&)>& visit_;
    std::map<std::uint16_t, std::string> types_;
    std::map<std::uint16_t, std::pair<std::string, std::string>> channels_;  ///< each one's topic and type
};

bool has_bag_extension(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".mcap" || extension == ".db3" || extension == ".bag" || extension == ".zstd";
}

/// In the order in which they were written: bag_9 comes before bag_10.
std::vector<fs::path> files_of_bag(const fs::path& path) {
    std::error_code error;
    if (!is_directory(path, error)) return {path};
    std::vector<fs::path> files;
    std::copy_if(fs::directory_iterator(path, error), {}, std::back_inserter(files), has_bag_extension);
    std::ranges::sort(files, {}, [](const fs::path& file) { return std::pair(file.string().size(), file.string()); });
    return files;
}

}  // namespace

bool is_bag(const fs::path& path) {
    const std::vector<fs::path> files = files_of_bag(path);
    const std::string start = files.empty() ? "" : start_of_file(files.front(), mcap_magic.size());
    return start == mcap_magic || (!start.empty() && has_bag_extension(files.front()));
}

bool read_bag(const fs::path& path, const std::function<void(const BagMessage&)>& visit) {
    bool is_whole = true;
    for (const fs::path& file : files_of_bag(path)) {
        is_whole = McapFile(file, visit).read() && is_whole;
    }
    return is_whole;
}

}  // namespace simrob::host::ros
