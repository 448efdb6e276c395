// JSON files, which read as RFC 8259 says.
#include <fmt/format.h>

#include "io/yaml/yaml.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

std::string json_string(const std::string& written) {
    return parse("{\"a\": \"" + written + "\"}").find("a")->text;
}

TEST(Json, EscapesGiveTheirCharacters) {
    EXPECT_EQ(json_string(R"(\ud83d\udc69\u200D\uD83D\uDD2C)"), "\xF0\x9F\x91\xA9\xE2\x80\x8D\xF0\x9F\x94\xAC");
    EXPECT_EQ(json_string(R"(\"\\\/\b\f\n\r\t)"), "\"\\/\b\f\n\r\t");
    EXPECT_EQ(json_string(R"(a\u0000\u0085\u00a0)"), std::string("a\0\xC2\x85\xC2\xA0", 6));
    EXPECT_EQ(json_string("\x7F\xC2\x85 # \xE2\x80\xA8"), "\x7F\xC2\x85 # \xE2\x80\xA8");
    EXPECT_EQ(parse_yaml(R"("\ud83d\ude97")", Location::in_option("--set")).text, "\xF0\x9F\x9A\x97");
}

TEST(Json, EverySurrogatePairGivesItsFourBytes) {
    check_property(200, [] {
        const int above = any_int(0, 0x100000);
        const int code = above + 0x10000;
        const std::string bytes{static_cast<char>(0xF0 | code >> 18), static_cast<char>(0x80 | (code >> 12 & 63)),
                                static_cast<char>(0x80 | (code >> 6 & 63)), static_cast<char>(0x80 | (code & 63))};
        RC_ASSERT(json_string(fmt::format("\\u{:x}\\u{:X}", 0xD800 + above / 1024, 0xDC00 + above % 1024)) == bytes);
    });
}

TEST(Json, WhiteSpaceMayStandBetweenAnyTokens) {
    check_property(100, [] {
        std::string text;
        for (const char* token :
             {"{", "\"a\"", ":", "[", "-1E+2", ",", "true", ",", "null", "]", ",", "\"b\"", ":", "7", "}"}) {
            text += *rc::gen::element<std::string>("", " ", "\t", "\n", "\r\n", "\r", "\n\t\n") + token;
        }
        const Value tree = parse(text);
        const std::vector<Value>& list = tree.find("a")->children;
        RC_ASSERT(list.size() == 3U);
        RC_ASSERT(list[0].text == "-1E+2" && list[1].as_flag() && list[2].is_null());
        RC_ASSERT(tree.find("b")->text == "7");
    });
}

TEST(Json, AnyStringIsAKey) {
    const std::string long_key(2000, 'k');
    const Value tree = parse(R"({"1st": null, "a:b": null, "<<": 3, "": 4, ")" + long_key + "\": 5}");
    EXPECT_EQ(tree.children.size(), 5U);
    EXPECT_EQ(tree.find("<<")->text, "3");
    EXPECT_EQ(tree.find(long_key)->text, "5");
}

TEST(Json, ValuesAndErrorsHaveTheirLines) {
    const Value tree = parse("{\n\"a\": [\n1\n,\n\"x\",\n{\n}\n],\n\n\"b\":\n2\n}");
    EXPECT_EQ(tree.find("a")->children[0].location.line, 3);
    EXPECT_EQ(tree.find("a")->children[1].location.line, 5);
    EXPECT_EQ(tree.find("a")->children[2].location.line, 6);
    EXPECT_EQ(tree.find("b")->location.line, 10);
    EXPECT_THAT(error_of([] { parse("{\"a\": 1,\n\"a\": 2}"); }), mentions("test.yaml:2", "duplicate", "line 1"));
    EXPECT_THAT(error_of([] { parse("[\"\\ud83d\\ude97\",\n1,\n]"); }), mentions("test.yaml:3", "not valid JSON"));
    EXPECT_THAT(error_of([] { parse(std::string(100, '[') + std::string(100, ']')); }), mentions("64 deep"));
    EXPECT_THAT(error_of([] { parse("{\n\"a\": \"\\ud83d\"}"); }), mentions("test.yaml:2", "unicode"));
}

}  // namespace
}  // namespace simrob::host::test
