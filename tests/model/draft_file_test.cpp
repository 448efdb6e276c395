#include "io/files/draft_file.hpp"

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(DraftFile, LeavesTheOldFileUntilPublished) {
    const Scratch scratch;
    const std::string path = scratch.write("out.csv", "old");
    DiskFiles files;
    {
        DraftFile abandoned(path);
        abandoned.write("half");
        abandoned.flush();
        EXPECT_EQ(files.read(path, {}), "old");
    }
    EXPECT_EQ(files.list(scratch.folder), std::vector<std::string>{"out.csv"});
    DraftFile draft(path);
    draft.write("new");
    draft.publish();
    EXPECT_EQ(files.read(path, {}), "new");
}

}  // namespace
}  // namespace simrob::host::test
