// The binary part of a message: numbers as they lie in memory, and lists with their length in front.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "io/recording/stored_description.hpp"
#include "io/recording/stored_poses.hpp"

namespace simrob::host::share {

class PayloadWriter {
public:
    template <typename Plain>
    void add(const Plain& value) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void add_count(std::size_t count) { add(static_cast<std::uint32_t>(count)); }
    void add_pose(const Pose& pose) { add(stored::numbers_of(pose)); }

    /// A string, or a vector of plain items.
    template <typename List>
    void add_list(const List& items) {
        add_count(items.size());
        if (!items.empty()) bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    }

    std::string bytes;
};

/// Whether a length or a coordinate is one that can be drawn. NaN is not.
inline bool is_drawable(double value) {
    return std::abs(value) < 1e12;
}

template <typename Derived>
bool is_drawable(const Eigen::MatrixBase<Derived>& values) {
    return values.allFinite() && is_drawable(values.cwiseAbs().maxCoeff());
}

inline bool is_drawable(const Pose& pose) {
    return is_drawable(pose.position) && is_drawable(pose.rotation);
}

/// Throws DatabaseError, as the readers of a recording do, and allocates no more than it was given.
class PayloadReader {
public:
    explicit PayloadReader(std::string_view bytes) : rest_(bytes) {}

    template <typename Plain>
    Plain take() {
        Plain value{};
        std::memcpy(&value, take_bytes(sizeof value).data(), sizeof value);
        return value;
    }
    std::size_t take_count() { return take<std::uint32_t>(); }
    std::string_view take_text() { return take_bytes(take_count()); }

    Pose take_pose() {
        Pose pose = stored::pose_from(take<stored::PoseNumbers>());
        stored::require(is_drawable(pose), "its poses");
        return pose;
    }

    template <typename Plain>
    std::vector<Plain> take_list() {
        const std::string_view bytes = take_bytes(take_count() * sizeof(Plain));
        std::vector<Plain> items(bytes.size() / sizeof(Plain));
        if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
        return items;
    }

private:
    std::string_view take_bytes(std::size_t count) {
        stored::require(count <= rest_.size(), "its lengths");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::string_view rest_;
};

}  // namespace simrob::host::share
