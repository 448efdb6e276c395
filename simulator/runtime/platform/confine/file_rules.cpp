#include "runtime/platform/confine/file_rules.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace simrob::host::confine {
namespace {

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t of_files =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;

/// A path that is missing grants nothing.
void grant(long rules, const char* path, std::uint64_t rights) {
    struct stat status {};
    if (stat(path, &status) != 0) return;
    const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & of_files,
                                          open(path, O_PATH | O_CLOEXEC)};
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

}  // namespace

bool FileRules::enforce() const {
    // The rights of Landlock's first two versions. The call filter stands in for the later ones.
    const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const std::uint64_t all = (LANDLOCK_ACCESS_FS_REFER << (version >= 2 ? 1U : 0U)) - 1;
    const landlock_ruleset_attr handled{all};
    const long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0) return false;
    for (const char* path : {"/proc/self", "/proc/cpuinfo", "/proc/meminfo"}) {
        grant(rules, path, reading);
    }
    for (const std::string& path : readable) {
        grant(rules, path.c_str(), reading);
    }
    for (const std::string& path : writable) {
        grant(rules, path.c_str(), all);
    }
    return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

}  // namespace simrob::host::confine
