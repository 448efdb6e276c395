#include "io/meshes/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <span>
#include <system_error>

#include "core/model/errors.hpp"
#include "io/meshes/limits.hpp"

namespace simrob::host::meshes {
namespace {

/// One end of a pipe. Both ends `pass` the same things in the same order, so one description serves to send and
/// receive.
class PipeEnd {
public:
    enum class Role { sender, receiver };
    struct Broken : std::exception {};

    PipeEnd(int descriptor, Role role) : file_(fdopen(descriptor, role == Role::sender ? "w" : "r")), role_(role) {
        if (!file_) throw std::bad_alloc();
    }

    template <typename... Values>
    void pass(Values&... values) {
        (pass_one(values), ...);
    }

private:
    void pass_one(Scene& scene) { pass(scene.shapes, scene.instances, scene.paints, scene.images, scene.lights); }
    void pass_one(MeshPart& shape) { pass(shape.material, shape.vertices, shape.triangles); }
    void pass_one(Scene::Instance& instance) { pass(instance.name, instance.shape, instance.transform.matrix()); }
    void pass_one(Scene::Paint& paint) {
        Material& material = paint.material;
        pass(material.name, material.diffuse, material.specular, material.shininess, material.opacity);
        pass(paint.texture_name, paint.image, paint.texture_replaces_colour);
    }
    void pass_one(Light& light) {
        pass(light.name, light.kind, light.position, light.direction, light.colour, light.cone);
    }

    template <int Rows, int Columns>
    void pass_one(Eigen::Matrix<double, Rows, Columns>& matrix) {
        pass_items(std::span(matrix.data(), matrix.size()));
    }

    template <typename Value>
    void pass_one(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            pass_items(std::span(&value, 1));
        } else {  // a string or a vector
            std::size_t size = value.size();
            pass(size);
            value.resize(size);
            pass_items(std::span(value.data(), size));
        }
    }

    template <typename Item>
    void pass_items(std::span<Item> items) {
        if constexpr (std::is_trivially_copyable_v<Item>) {
            if (items.empty()) return;
            const std::size_t passed = role_ == Role::sender
                                           ? std::fwrite(items.data(), sizeof(Item), items.size(), file_.get())
                                           : std::fread(items.data(), sizeof(Item), items.size(), file_.get());
            if (passed != items.size()) throw Broken();
        } else {
            for (Item& item : items)
                pass_one(item);
        }
    }

    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Closer> file_;
    Role role_;
};

struct Reply {
    std::string refusal;  ///< empty on success
    Scene scene;
};

void lower_limit(decltype(RLIMIT_AS) resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

void confine_to(const Allowance& allowance) {
    std::uint64_t pages_in_use = 0;
    if (std::ifstream("/proc/self/statm") >> pages_in_use) {
        lower_limit(RLIMIT_AS, pages_in_use * sysconf(_SC_PAGESIZE) + allowance.bytes);
    }
    lower_limit(RLIMIT_CPU, allowance.seconds);
    lower_limit(RLIMIT_CORE, 0);
    // The parent reports a crash, so the child runs none of its handlers, and prints nothing.
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU})
        std::signal(signal, SIG_DFL);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

/// Never unwinds into the caller's code, nor flushes the parent's buffers.
[[noreturn]] void run_child(const std::function<Scene()>& parse, const Allowance& allowance, int descriptor) {
    try {
        confine_to(allowance);
        uselocale(newlocale(LC_ALL_MASK, "C", nullptr));  // a plugin may have chosen one with a decimal comma
        Reply reply;
        try {
            reply.scene = parse();
        } catch (const Refusal& refusal) {
            reply.refusal = refusal.what();
        }
        PipeEnd(descriptor, PipeEnd::Role::sender).pass(reply.refusal, reply.scene);
    } catch (...) {
        _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
}

std::optional<Reply> receive_reply(int descriptor) {
    try {
        Reply reply;
        PipeEnd(descriptor, PipeEnd::Role::receiver).pass(reply.refusal, reply.scene);
        return reply;
    } catch (const PipeEnd::Broken&) {
        return std::nullopt;
    }
}

SystemError cannot_start(int error) {
    return SystemError{fmt::format("cannot start a process to read a mesh: {}; close some programs",
                                   std::generic_category().message(error))};
}

}  // namespace

Scene parse_in_child(const std::function<Scene()>& parse, const Allowance& allowance) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start(errno);
    const auto [read_end, write_end] = ends;
    const pid_t child = fork();
    const int fork_error = errno;
    if (child == 0) {
        close(read_end);
        run_child(parse, allowance, write_end);
    }
    close(write_end);
    std::optional<Reply> reply = receive_reply(read_end);
    if (child < 0) throw cannot_start(fork_error);

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        throw damaged(
            fmt::format("reading it took more than {} s, which its size does not explain", allowance.seconds));
    }
    if (!reply) throw damaged("reading it crashed the parser, or took more memory than its size explains");
    if (!reply->refusal.empty()) throw Refusal(reply->refusal);
    return std::move(reply->scene);
}

}  // namespace simrob::host::meshes
