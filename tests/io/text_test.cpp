#include "io/files/text.hpp"

#include <gtest/gtest.h>

namespace simrob::host::test {
namespace {

TEST(DecodeText, FollowsAByteOrderMarkAndKeepsAllOtherBytes) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text("\xEF\xBB\xBFé😀"), "é😀");
    EXPECT_EQ(decode_text("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE"s), "é😀");
    EXPECT_EQ(decode_text("\xFE\xFF\x00\xE9\xD8\x3D\xDE\x00"s), "é😀");
    EXPECT_EQ(decode_text("\xFF\xFE"), "");
    EXPECT_EQ(decode_text("\xEF\xBB\xBF\xE9"), "\xE9");
    for (const std::string& bytes : {""s, "é"s, "ch\xE3o"s, "a\0b\0"s})
        EXPECT_EQ(decode_text(bytes), bytes);
}

}  // namespace
}  // namespace simrob::host::test
