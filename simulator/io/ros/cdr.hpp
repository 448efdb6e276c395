// A message as bytes, in the encoding that DDS and bags share; and its definition as text.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <stdexcept>
#include <string_view>

#include "io/ros/messages.hpp"

namespace simrob::host::ros {

static_assert(std::endian::native == std::endian::little);

/// A message is damaged, or does not fit the robot's description. The text ends with a remedy.
class BadMessage : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

template <typename T>
concept Number = std::is_arithmetic_v<T>;
template <typename T>
concept Message = requires {
    T::type;
};
template <typename T>
concept Sequence = requires(T list) {
    list.resize(0);
};

/// Each number is aligned to its size, counted from the end of these four bytes.
inline constexpr std::string_view cdr_header{"\0\1\0\0", 4};

struct CdrWriter {
    std::string bytes{cdr_header};

    static bool has_more() { return true; }

    template <typename T>
    CdrWriter& operator()(const char* name, T& value) {
        if constexpr (Message<T>) {
            value.fields(*this);
        } else if constexpr (Number<T>) {
            put(&value, 1);
        } else {
            constexpr std::size_t end_mark = std::is_same_v<T, std::string> ? 1 : 0;
            const auto count = static_cast<std::uint32_t>(value.size() + end_mark);
            if constexpr (Sequence<T>) put(&count, 1);
            if constexpr (Number<typename T::value_type>) {
                put(value.data(), count);
            } else {
                std::ranges::for_each(value, [&](auto& item) { (*this)(name, item); });
            }
        }
        return *this;
    }

    template <Number T>
    void put(const T* numbers, std::size_t count) {
        if (count == 0) return;
        bytes.append((cdr_header.size() - bytes.size()) % sizeof(T), 0);
        bytes.append(reinterpret_cast<const char*>(numbers), count * sizeof(T));
    }
};

class CdrReader {
public:
    explicit CdrReader(std::string_view bytes) : bytes_(bytes) {
        if (bytes.size() < cdr_header.size() || bytes[0] != 0 || (bytes[1] & ~1) != 0)
            throw BadMessage("its messages are not in plain CDR, as those of ROS 2 are; check what sends them");
        is_swapped_ = bytes[1] == 0;
    }

    bool has_more() const { return place_ + sizeof(float) <= bytes_.size(); }

    template <typename T>
    CdrReader& operator()(const char* name, T& value) {
        if constexpr (Message<T>) {
            value.fields(*this);
        } else if constexpr (std::is_same_v<T, bool>) {
            value = take(1, 1).front() != 0;
        } else if constexpr (Number<T>) {
            get(&value, 1);
        } else {
            if constexpr (Sequence<T>) value.resize(get_count(Number<typename T::value_type> ? 1 : sizeof(float)));
            if constexpr (Number<typename T::value_type>) {
                get(value.data(), value.size());
            } else {
                std::ranges::for_each(value, [&](auto& item) { (*this)(name, item); });
            }
            if constexpr (std::is_same_v<T, std::string>) value.resize(std::strlen(value.c_str()));
        }
        return *this;
    }

private:
    std::string_view take(std::size_t size, std::size_t count) {
        place_ += (cdr_header.size() - place_) % size;
        require(size * count);
        place_ += size * count;
        return bytes_.substr(place_ - size * count, size * count);
    }

    void require(std::size_t size) const {
        if (place_ + size > bytes_.size())
            throw BadMessage("a message is shorter than its type; check that the topic has the usual type");
    }

    std::size_t get_count(std::size_t least_size) {
        std::uint32_t count = 0;
        get(&count, 1);
        require(least_size * count);
        return count;
    }

    template <Number T>
    void get(T* numbers, std::size_t count) {
        if (count == 0) return;
        auto* out = reinterpret_cast<char*>(numbers);
        std::ranges::copy(take(sizeof(T), count), out);
        for (std::size_t i = 0; i < count && is_swapped_; ++i) {
            std::reverse(out + i * sizeof(T), out + (i + 1) * sizeof(T));
        }
    }

    std::string_view bytes_;
    std::size_t place_ = cdr_header.size();
    bool is_swapped_ = false;
};

/// Writes the lines of a .msg file.
struct DefinitionWriter {
    std::map<std::string, std::string>& nested;  ///< the definitions of the types within, by name
    std::string text = {};

    static bool has_more() { return true; }

    template <typename T>
    DefinitionWriter& operator()(const char* name, T& /*value*/) {
        text += type_name<T>() + " " + name + "\n";
        return *this;
    }

    template <typename T>
    std::string type_name() {
        if constexpr (Message<T>) {
            std::string name = T::type;
            name.erase(name.find("/msg"), 4);
            DefinitionWriter inner{nested};
            T().fields(inner);
            nested[name] = inner.text;
            return name;
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, bool>) {
            return Number<T> ? "bool" : "string";
        } else if constexpr (Number<T>) {
            const char* kind = std::is_floating_point_v<T> ? "float" : std::is_signed_v<T> ? "int" : "uint";
            return kind + std::to_string(8 * sizeof(T));
        } else {
            return type_name<typename T::value_type>() + "[" + (Sequence<T> ? "" : std::to_string(T().size())) + "]";
        }
    }
};

template <Message T>
std::string encode(T message) {
    CdrWriter writer;
    message.fields(writer);
    return std::move(writer.bytes);
}

/// Throws BadMessage.
template <Message T>
T decode(std::string_view bytes) {
    T message;
    CdrReader reader(bytes);
    message.fields(reader);
    return message;
}

struct MessageType {
    std::string name;  ///< as in sensor_msgs/msg/Imu
    std::string hash;
    std::string definition;  ///< with those of the types within, as a bag holds it
};

template <Message T>
const MessageType* type_of() {
    static const MessageType type = [] {
        std::map<std::string, std::string> nested;
        DefinitionWriter writer{nested};
        T().fields(writer);
        for (const auto& [name, text] : nested) {
            writer.text.append(80, '=').append("\nMSG: ").append(name).append("\n").append(text);
        }
        return MessageType{T::type, std::string("RIHS01_") + T::hash, writer.text};
    }();
    return &type;
}

}  // namespace simrob::host::ros
