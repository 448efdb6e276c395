#include "io/files/text.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <cstdint>

namespace simrob::host {

std::string decode_text(std::string bytes) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark = 0;
    const auto size = static_cast<std::int32_t>(bytes.size());  // a file has at most 1 GiB
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return std::move(bytes.erase(0, mark));
    std::string text;
    icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
    return text;
}

}  // namespace simrob::host
