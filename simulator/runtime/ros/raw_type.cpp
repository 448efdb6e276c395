#include "runtime/ros/raw_type.hpp"

#ifdef SIMROB_CYCLONEDDS
#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/ddsi_sertype.h>
#include <dds/ddsi/q_radmin.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace simrob::host::ros {
namespace {

struct RawData : ddsi_serdata {
    std::string bytes;  ///< padded to a multiple of four, as DDS reads them
};

const std::string& bytes_of(const ddsi_serdata* data) {
    return static_cast<const RawData*>(data)->bytes;
}

ddsi_serdata* make_data(const ddsi_sertype* type, ddsi_serdata_kind kind, std::string bytes) {
    bytes.resize((bytes.size() + 3) / 4 * 4);
    auto* data = new RawData{{}, std::move(bytes)};
    ddsi_serdata_init(data, type, kind);
    return data;
}

/// They come in order, and may overlap.
ddsi_serdata* join_fragments(const ddsi_sertype* type, ddsi_serdata_kind kind, const nn_rdata* piece,
                             std::size_t size) {
    std::string bytes(size, 0);
    for (; piece != nullptr; piece = piece->nextfrag) {
        const std::size_t end = std::min<std::size_t>(piece->maxp1, size);
        if (piece->min < end)
            std::memcpy(&bytes[piece->min], NN_RMSG_PAYLOADOFF(piece->rmsg, NN_RDATA_PAYLOAD_OFF(piece)),
                        end - piece->min);
    }
    return make_data(type, kind, std::move(bytes));
}

ddsi_serdata* join_buffers(const ddsi_sertype* type, ddsi_serdata_kind kind, ddsrt_msg_iovlen_t count,
                           const ddsrt_iovec_t* buffers, std::size_t /*size*/) {
    std::string bytes;
    for (const ddsrt_iovec_t& buffer : std::span(buffers, count)) {
        bytes.append(static_cast<const char*>(buffer.iov_base), buffer.iov_len);
    }
    return make_data(type, kind, std::move(bytes));
}

// The topics of ROS 2 have no keys, so all that concerns keys is empty.
const ddsi_serdata_ops data_operations{
    .eqkey = [](auto, auto) { return true; },
    .get_size = [](auto data) { return static_cast<std::uint32_t>(bytes_of(data).size()); },
    .from_ser = join_fragments,
    .from_ser_iov = join_buffers,
    .from_keyhash = [](auto type, auto) { return make_data(type, SDK_KEY, {}); },
    .from_sample =
        [](auto type, auto kind, auto sample) {
            return make_data(type, kind, kind == SDK_DATA ? *static_cast<const std::string*>(sample) : "");
        },
    .to_ser = [](auto data, auto start, auto size,
                 auto out) { bytes_of(data).copy(static_cast<char*>(out), size, start); },
    .to_ser_ref =
        [](auto data, auto start, auto size, auto view) {
            *view = {const_cast<char*>(bytes_of(data).data()) + start, size};
            return ddsi_serdata_ref(data);
        },
    .to_ser_unref = [](auto data, auto) { ddsi_serdata_unref(data); },
    .to_sample =
        [](auto data, auto sample, auto, auto) {
            *static_cast<std::string*>(sample) = bytes_of(data);
            return true;
        },
    .to_untyped =
        [](auto data) {
            ddsi_serdata* key = make_data(data->type, SDK_KEY, {});
            key->type = nullptr;
            return key;
        },
    .untyped_to_sample = [](auto, auto, auto, auto, auto) { return true; },
    .free = [](auto data) { delete static_cast<RawData*>(data); },
    .print =
        [](auto, auto, auto text, auto) {
            *text = 0;
            return std::size_t{0};
        },
    .get_keyhash = [](auto, auto hash, auto) { std::memset(hash, 0, sizeof(std::uint64_t) * 2); }};

// Samples are always the caller's, so DDS never allocates or frees any.
const ddsi_sertype_ops type_operations{.version = ddsi_sertype_v0,
                                       .free = free_raw_type,
                                       .zero_samples = [](auto, auto, auto) {},
                                       .realloc_samples = [](auto, auto, auto, auto, auto) {},
                                       .free_samples = [](auto, auto, auto, auto) {},
                                       .equal = [](auto, auto) { return true; },
                                       .hash = [](auto) { return 0U; }};

}  // namespace

ddsi_sertype* make_raw_type(const std::string& name) {
    auto* type = new ddsi_sertype{};
    ddsi_sertype_init_flags(type, name.c_str(), &type_operations, &data_operations, DDSI_SERTYPE_FLAG_TOPICKIND_NO_KEY);
    return type;
}

void free_raw_type(ddsi_sertype* type) {
    ddsi_sertype_fini(type);
    delete type;
}

}  // namespace simrob::host::ros
#endif
