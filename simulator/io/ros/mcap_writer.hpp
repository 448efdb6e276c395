// Writes a ROS 2 bag as one MCAP file, in indexed chunks.
#pragma once

#include "io/files/draft_file.hpp"
#include "io/ros/mcap_records.hpp"
#include "io/ros/topics.hpp"

namespace simrob::host::ros {

class McapWriter {
public:
    /// `file` must outlive it.
    explicit McapWriter(DraftFile& file);

    /// Times are in nanoseconds, and must not go back.
    void add(const Topic& topic, std::uint64_t time, std::string_view bytes);
    /// Call last. Returns the number of messages.
    std::uint64_t finish();

private:
    struct Channel {
        std::uint16_t id = 0;
        std::uint64_t count = 0;
        std::string index = {};  ///< of its messages in the chunk at hand
    };

    Channel& channel_for(const Topic& topic);
    void write(std::string_view bytes);
    void end_chunk();

    DraftFile& file_;
    std::uint64_t size_ = 0;
    std::map<std::string, std::uint16_t> schemas_;
    std::map<std::string, Channel> channels_;
    std::string chunk_;
    std::uint64_t chunk_start_time_ = 0;
    std::uint32_t chunk_count_ = 0;
    std::uint64_t count_ = 0;
    std::uint64_t first_time_ = 0;
    std::uint64_t last_time_ = 0;

    // For the summary.
    std::string schema_records_;
    std::string channel_records_;
    std::string chunk_indexes_;
};

}  // namespace simrob::host::ros
