#include "runtime/control/plugin/abi_struct.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(Abi, TheFirstReleasesStructsKeepTheirSizes) {
    if (sizeof(void*) != 8) GTEST_SKIP() << "the sizes below are for 64-bit machines";
    EXPECT_EQ(first_size<SimrobPlugin>, 56U);
    EXPECT_EQ(first_size<SimrobParamSpec>, 40U);
    EXPECT_EQ(first_size<SimrobCommand>, 48U);
    EXPECT_EQ(first_size<SimrobActuation>, 24U);
    EXPECT_EQ(first_size<SimrobReport>, 40U);
    EXPECT_EQ(first_size<SimrobDrawing>, 32U);
    EXPECT_EQ(first_size<SimrobNamedValue>, 24U);
}

TEST(Abi, AStructWithoutASizeOrFromANewerSdkIsRefused) {
    const auto error_for = [](std::uint32_t size) {
        const SimrobCommand command{size};
        return error_of<ControllerError>([&] { read_struct(&command, "SimrobCommand"); });
    };
    EXPECT_THAT(error_for(0), mentions("sizeof(SimrobCommand)"));
    EXPECT_THAT(error_for(sizeof(SimrobCommand) + 8), mentions("newer SDK"));
}

}  // namespace
}  // namespace simrob::host::test
