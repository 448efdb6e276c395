// The program that parses meshes, and its limits, with shell scripts in its place.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

#include "io/mesh_fixture.hpp"
#include "runtime/platform/work_limit.hpp"

namespace simrob::host::test::samples {
namespace {

class MeshImport : public MeshTest {
protected:
    /// Puts a shell script in the program's place.
    void install(const std::string& script) {
        permissions(std::filesystem::path(put("lib/simrob/simrob-import", "#!/bin/sh\n" + script + "\n")),
                    std::filesystem::perms::owner_all);
        importer = make_mesh_importer(scratch.folder);
    }

    void install_counted() {
        install(fmt::format("echo >> '{}'; exec '{}/lib/simrob/simrob-import'", put("starts", ""), SIMROB_BUILD_DIR));
    }
    std::size_t starts() { return files.read(scratch.folder / "starts", {}).size(); }

    bool reads_a_box() { return spans(read("a.dae", Collada{cuboid(1, 2, 3)}.text()), {0, 0, 0}, {1, 2, 3}); }
};

TEST_F(MeshImport, OneProcessStartsWhenNeededAndAnotherAfterACrash) {
    install_counted();
    read("a.obj", obj(cuboid(1, 1, 1)));
    EXPECT_EQ(starts(), 0U);
    for (const auto& [name, content] : in_every_format(cuboid(1, 1, 1)))
        read(name, content);
    EXPECT_EQ(starts(), 1U);

    const Collada cycle{.solid = cuboid(1, 1, 1), .nodes = R"(<node id="a"><instance_node url="#a"/></node>)"};
    EXPECT_THAT(refusal("a.dae", cycle.text()), mentions("a.dae", "damaged", "Export it again"));
    EXPECT_TRUE(reads_a_box());
    EXPECT_EQ(starts(), 2U);
}

TEST_F(MeshImport, TheWayThatItEndsIsToldAndItPrintsNothing) {
    const std::string large = Gltf{.solid = cuboid(1, 1, 1), .image = std::string(4'000'000, 'x')}.glb();
    testing::internal::CaptureStderr();
    install("echo out; echo error >&2; kill -SEGV $$");
    EXPECT_THAT(refusal("a.glb", large), mentions("a.glb", "crashed"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    install("kill -PROF $$");
    EXPECT_THAT(refusal("a.glb", large), mentions("a.glb", "more time"));
    install("exit 127");
    EXPECT_THAT(error_of<SystemError>([&] { reads_a_box(); }), mentions("simrob-import", "needs a library"));
    importer = make_mesh_importer(scratch.folder / "nowhere");
    EXPECT_THAT(error_of<SystemError>([&] { reads_a_box(); }), mentions("simrob-import"));
}

TEST_F(MeshImport, AForkOfTheUsersProgramStartsItsOwn) {
    install_counted();
    ASSERT_TRUE(reads_a_box());
    const pid_t copy = fork();
    if (copy == 0) {
        const bool has_read = reads_a_box();
        importer.reset();
        _exit(has_read ? 0 : 1);
    }
    int status = -1;
    waitpid(copy, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(reads_a_box());
    EXPECT_EQ(starts(), 2U);
}

TEST(WorkLimitDeathTest, EndsALoopAndDeniesMemoryOnlyWhileItLasts) {
    const auto work = [](bool is_limited, const std::function<void()>& task) {
        std::optional<WorkLimit> limit(std::in_place, 50'000'000, 1);
        if (!is_limited) limit.reset();
        task();
        _exit(0);
    };
    const auto loop = [] {
        while (std::clock() >= 0) {
        }
    };
    std::string hoard;
    const auto allocate = [&]() noexcept { hoard.reserve(500'000'000); };
    EXPECT_EXIT(work(true, loop), testing::KilledBySignal(SIGPROF), "");
    EXPECT_DEATH(work(true, allocate), "");
    EXPECT_EXIT(work(false, allocate), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace simrob::host::test::samples
