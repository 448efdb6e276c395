#include "io/files/text.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <cstdint>

namespace simrob::host {

std::string decode_text(std::string bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const bool low_byte_first = bytes.starts_with("\xFF\xFE");
    if (!low_byte_first && !bytes.starts_with("\xFE\xFF")) return bytes;

    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const auto low = static_cast<std::uint8_t>(bytes[low_byte_first ? i : i + 1]);
        const auto high = static_cast<std::uint8_t>(bytes[low_byte_first ? i + 1 : i]);
        units.push_back(static_cast<char16_t>(high << 8U | low));
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace simrob::host
