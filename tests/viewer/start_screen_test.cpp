// The start screen, the file chooser and the hand-out, without a window.
#include "apps/viewer/start/start_screen.hpp"

#include "apps/viewer/panels/markdown.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct FakeMenu final : StartMenu {
    void open_scenario(const std::string& bundled_name) override { note(bundled_name); }
    void open_file(const std::filesystem::path& file) override { note(file.generic_string()); }
    void create_world(const std::filesystem::path& folder, const std::string& robot) override {
        note(robot + " in " + folder.lexically_relative(work_folder).generic_string());
    }
    void open_lab(const std::filesystem::path& folder, const std::string& assignment) override {
        note(assignment + " in " + folder.lexically_relative(work_folder).generic_string());
    }
    void note(const std::string& what) {
        file_at_fault = fault;
        if (!refusal.empty()) throw std::runtime_error(refusal);
        opened = what;
    }

    std::string opened;
    std::string refusal;
    std::filesystem::path fault;
};

class Start : public testing::Test {
protected:
    void SetUp() override {
        menu.scenarios = {{"parking", "A buggy parks"}, {"office", "A robot in a Building"}};
        menu.assignments = {{"maze", "Find the way"}};
        menu.robots = {{"pioneer", ""}, {"puck", ""}};
        menu.work_folder = scratch.folder;
    }

    test::Scratch scratch;
    FakeMenu menu;
    StartScreen screen{menu};
};

TEST_F(Start, TheSearchReadsNamesAndSummariesInAnyLetterCase) {
    screen.search = "bUILD";
    ASSERT_THAT(screen.items(), ElementsAre(&menu.scenarios[1]));
    screen.choose(*screen.items().front());
    EXPECT_EQ(menu.opened, "office");
    EXPECT_EQ(screen.state, StartScreen::State::opened);
}

TEST_F(Start, ANewWorldIsOfferedAFolderThatIsFree) {
    scratch.write("world_1/scenario.yaml", "");
    screen.ask_for_world();
    screen.obey(Action::confirm);
    EXPECT_EQ(menu.opened, "pioneer in world_2");
}

TEST_F(Start, AnErrorKeepsTheScreenAndTheQuestionOpen) {
    screen.menu.shelf = StartMenu::Shelf::assignments;
    screen.choose(menu.assignments[0]);
    menu.refusal = "controller.py:3: a mistake";
    screen.obey(Action::confirm);
    EXPECT_EQ(screen.error, menu.refusal);
    EXPECT_EQ(screen.state, StartScreen::State::choosing);

    menu.refusal.clear();
    screen.obey(Action::cancel);
    screen.obey(Action::confirm);
    EXPECT_EQ(menu.opened, "maze in maze");
}

TEST_F(Start, ItTriesAgainWhenTheFileAtFaultIsSaved) {
    menu.refusal = "a mistake";
    menu.fault = scratch.folder / "controller.py";
    screen.open_file("maze.yaml");
    menu.refusal.clear();
    screen.retry_if_saved();
    EXPECT_EQ(menu.opened, "");
    scratch.write("controller.py", "");
    screen.retry_if_saved();
    EXPECT_EQ(menu.opened, "maze.yaml");
}

TEST(FolderBrowser, ListsFoldersAndThenTheWantedFilesAndTakesTypedPaths) {
    const test::Scratch scratch;
    for (const char* name : {"b.yaml", "A.YAML", "notes.txt", ".hidden.yaml", "z z/c.yaml"}) {
        scratch.write(name, "");
    }
    FolderBrowser browser(scratch.folder, {".yaml"});
    using Entry = FolderBrowser::Entry;
    EXPECT_THAT(browser.entries(), ElementsAre(Entry{"z z", true}, Entry{"A.YAML"}, Entry{"b.yaml"}));
    EXPECT_EQ(browser.go_to("z z"), std::nullopt);
    EXPECT_EQ(browser.go_to("c.yaml"), scratch.folder / "z z/c.yaml");
    EXPECT_EQ(browser.go_to('"' + (scratch.folder / "notes.txt").string() + '"'), scratch.folder / "notes.txt");
    EXPECT_EQ(browser.go_to("d.yaml"), std::nullopt);
    EXPECT_THAT(browser.error, HasSubstr("d.yaml"));
    browser.go_to("..");
    EXPECT_EQ(browser.entries().size(), 3U);
}

TEST(Markdown, AHandOutBecomesBlocksWithoutItsMarkup) {
    using enum TextBlock::Kind;
    EXPECT_THAT(blocks_of("# Maze\r\n\n![A maze](picture.jpg)\n\nRead **the**\n[manual](a.md) on `x**2` * *y*.\n"
                          "1. One\n   more\n2. Two\n\n| a | b |\n|---|---|\n```sh\n  x**2 # y\n```\n"),
                ElementsAre(TextBlock{heading, "Maze"}, TextBlock{paragraph, "Read the manual on “x**2” * y."},
                            TextBlock{paragraph, "1. One more"}, TextBlock{paragraph, "2. Two"},
                            TextBlock{table_row, " a | b "}, TextBlock{code, "  x**2 # y"}));
}

}  // namespace
}  // namespace simrob::host::viewer
