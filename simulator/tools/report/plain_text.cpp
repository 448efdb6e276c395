#include "tools/report/plain_text.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>

namespace simrob::host {

std::string printable(std::string_view bytes) {
    std::string text;
    for (const auto* start = bytes.begin(); start != bytes.end();) {
        if (std::string_view(start, bytes.end()).starts_with("\r\n")) ++start;  // as Windows ends a line
        const auto* end = start;
        const std::uint32_t letter = boost::locale::utf::utf_traits<char>::decode(end, bytes.end());
        const bool is_control = (letter < ' ' && letter != '\n' && letter != '\t') || (letter >= 0x7F && letter < 0xA0);
        const bool is_valid = letter <= 0x10FFFF && letter != 0xFFFE && letter != 0xFFFF;
        if (is_control || !is_valid) {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*start++));
        } else {
            text.append(start, end);
            start = end;
        }
    }
    return text;
}

std::string first_line(std::string_view bytes) {
    constexpr std::size_t longest = 200;
    return printable(bytes.substr(0, std::min(std::min(bytes.find('\n'), bytes.find("\r\n")), longest)));
}

}  // namespace simrob::host
