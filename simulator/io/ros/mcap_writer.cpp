#include "io/ros/mcap_writer.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <utility>

#include "core/model/errors.hpp"
#include "io/ros/cdr.hpp"

namespace simrob::host::ros {
namespace {

/// Numbers as they are, and texts with their lengths in front.
template <typename... Items>
std::string packed(const Items&... items) {
    std::string bytes;
    const auto put = [&]<typename T>(const T& item) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
        } else {
            const std::string_view text(item);
            bytes.append(packed(static_cast<std::uint32_t>(text.size()))).append(text);
        }
    };
    (put(items), ...);
    return bytes;
}

std::string record(Opcode opcode, const std::string& content) {
    return packed(opcode, std::uint64_t{content.size()}) + content;
}

/// As rosbag2 stores it. Releases up to Iron take only numbers for the policies, and later ones take those too.
std::string quality_of_service(const Topic& topic) {
    const auto endless = [](const char* name) { return fmt::format("  {}:\n    sec: 0\n    nsec: 0\n", name); };
    return fmt::format(
        "- history: 1\n  depth: 10\n  reliability: 1\n  durability: {}\n{}{}  liveliness: 1\n{}"
        "  avoid_ros_namespace_conventions: false",
        topic.is_latched ? 1 : 2, endless("deadline"), endless("lifespan"), endless("liveliness_lease_duration"));
}

std::string compressed_chunk(const std::string& records) {
    std::string bytes(ZSTD_compressBound(records.size()), 0);
    const std::size_t size = ZSTD_compress(bytes.data(), bytes.size(), records.data(), records.size(), 1);
    if (ZSTD_isError(size) != 0) throw SystemError("cannot compress the bag; free some memory");
    bytes.resize(size);
    return bytes;
}

constexpr std::uint32_t no_checksum = 0;

}  // namespace

McapWriter::McapWriter(DraftFile& file) : file_(file) {
    write(mcap_magic);
    write(record(Opcode::header, packed("ros2", "SimRob " SIMROB_VERSION)));
}

void McapWriter::write(std::string_view bytes) {
    file_.write(bytes);
    size_ += bytes.size();
}

McapWriter::Channel& McapWriter::channel_for(const Topic& topic) {
    const auto [schema, is_new_type] = schemas_.try_emplace(topic.type->name, schemas_.size() + 1);
    if (is_new_type) {
        const std::string bytes =
            record(Opcode::schema, packed(schema->second, topic.type->name, "ros2msg", topic.type->definition));
        schema_records_ += bytes;
        chunk_ += bytes;
    }
    if (const auto known = channels_.find(topic.name); known != channels_.end()) return known->second;
    if (channels_.size() == UINT16_MAX) throw InputError({}, "a bag holds at most 65,535 topics; record fewer robots");
    const auto id = static_cast<std::uint16_t>(channels_.size() + 1);
    const std::string metadata =
        packed("offered_qos_profiles", quality_of_service(topic), "topic_type_hash", topic.type->hash);
    const std::string bytes = record(Opcode::channel, packed(id, schema->second, topic.name, "cdr", metadata));
    channel_records_ += bytes;
    chunk_ += bytes;
    return channels_[topic.name] = {id};
}

void McapWriter::add(const Topic& topic, std::uint64_t time, std::string_view bytes) {
    if (chunk_.empty()) chunk_start_time_ = time;
    if (count_++ == 0) first_time_ = time;
    last_time_ = time;
    Channel& channel = channel_for(topic);
    channel.index += packed(time, std::uint64_t{chunk_.size()});
    chunk_ += record(Opcode::message,
                     packed(channel.id, static_cast<std::uint32_t>(++channel.count), time, time).append(bytes));
    constexpr std::size_t chunk_size = 1 << 20;
    if (chunk_.size() > chunk_size) end_chunk();
}

void McapWriter::end_chunk() {
    if (chunk_.empty()) return;
    const std::string bytes = compressed_chunk(chunk_);
    const std::uint64_t whole_size = std::exchange(chunk_, {}).size();
    const std::uint64_t start = size_;
    write(record(
        Opcode::chunk,
        packed(chunk_start_time_, last_time_, whole_size, no_checksum, "zstd", std::uint64_t{bytes.size()}) + bytes));
    const std::uint64_t end = size_;
    std::string offsets;
    for (auto& [name, channel] : channels_) {
        if (channel.index.empty()) continue;
        offsets += packed(channel.id, size_);
        write(record(Opcode::message_index, packed(channel.id, std::exchange(channel.index, {}))));
    }
    chunk_indexes_ += record(Opcode::chunk_index, packed(chunk_start_time_, last_time_, start, end - start, offsets,
                                                         size_ - end, "zstd", std::uint64_t{bytes.size()}, whole_size));
    ++chunk_count_;
}

std::uint64_t McapWriter::finish() {
    end_chunk();
    write(record(Opcode::data_end, packed(no_checksum)));
    const std::uint64_t summary_start = size_;
    std::string counts;
    for (const auto& [name, channel] : channels_) {
        counts += packed(channel.id, channel.count);
    }
    write(schema_records_ + channel_records_ + chunk_indexes_);
    constexpr std::uint32_t none = 0;  // attachments, and metadata
    write(record(Opcode::statistics, packed(count_, static_cast<std::uint16_t>(schemas_.size()),
                                            static_cast<std::uint32_t>(channels_.size()), none, none, chunk_count_,
                                            first_time_, last_time_, counts)));
    write(record(Opcode::footer, packed(summary_start, std::uint64_t{0}, no_checksum)));
    write(mcap_magic);
    return count_;
}

}  // namespace simrob::host::ros
