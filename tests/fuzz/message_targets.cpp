// What comes over a link or from a worker, and a plugin's file. Nothing is connected, started or loaded.
#include <fcntl.h>
#include <link.h>

#include "core/episode/episode.hpp"
#include "fuzz/sandbox.hpp"
#include "link/bytes.hpp"
#include "runtime/control/plugin/wire.hpp"
#include "runtime/link/connection.hpp"
#include "runtime/link/host_session.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/plugin_image.hpp"

extern "C" bool fuzz_device(const std::uint8_t* data, std::size_t size);

namespace simrob::host::fuzz {
namespace {

using test::packed;

std::string counted(const std::string& bytes) {
    return static_cast<char>(bytes.size()) + bytes;
}

/// The link's targets take frames in this form and add the checksums, which chance would never find.
std::string bare_frame(SimrobMessage type, const std::string& payload = {}) {
    return static_cast<char>(type) + counted(payload);
}

bool runs_device(const std::string& input) {
    return fuzz_device(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
}

Inputs device_seeds() {
    const std::string start = bare_frame(SIMROB_HELLO) + bare_frame(SIMROB_START, packed(8.0, 0.4));
    const std::string narrow = bare_frame(SIMROB_HELLO) + bare_frame(SIMROB_START, packed(8.0F, 0.4F)) +
                               bare_frame(SIMROB_COMMAND, packed(1.0F, 2.0F, 0.1F, std::uint32_t{0})) +
                               bare_frame(SIMROB_ACTUATE, packed(std::uint8_t{1}, 0.5F));
    return {start, narrow, start + bare_frame(SIMROB_STOP, "\1" + counted("done")), test::message(SIMROB_HELLO, 1)};
}

const Episode& linked_car() {
    static const Episode episode(draw_scenario("robots: [{model: uno_car}]"));
    return episode;
}

/// Whether the host comes to have a reading of every sensor.
bool runs_host(const std::string& input) {
    HostSession session(linked_car().describe(0), *linked_car().vehicle(0).chassis.drive);
    session.longest_standstill = std::chrono::seconds(1);
    FrameDecoder decoder;
    Micros now{};
    bool has_started = false;
    const auto take = [&](SimrobFrame frame) {
        session.receive(frame, now += std::chrono::milliseconds(5));
        if (session.phase() == HostSession::Phase::greeted) {
            std::vector<std::string> warnings;
            session.check_device(warnings);
            session.start(now);
            has_started = true;
        }
        session.poll(now);
    };
    try {
        decoder.decode(input, take);
        std::uint16_t sequence = 0;
        for (std::size_t at = 0; at + 1 < input.size(); at += 2 + static_cast<std::uint8_t>(input[at + 1])) {
            const std::string payload = input.substr(at + 2, static_cast<std::uint8_t>(input[at + 1]));
            decoder.decode(test::message(input[at], ++sequence, payload), take);
        }
    } catch (const LinkError&) {
        return false;
    }
    return has_started && session.sensors().has_heard_all();
}

Inputs host_seeds() {
    const std::vector<Part> parts = parts_of(linked_car().describe(0));
    const auto count = static_cast<std::uint8_t>(parts.size());
    std::string greeting = bare_frame(SIMROB_WELCOME, packed(std::uint8_t{sizeof(float)}, count, 30.0F, 0.5F) +
                                                          counted("car") + counted("ackermann"));
    std::string news;
    for (const std::uint32_t stamp : {1000, 50'000}) {
        news += bare_frame(SIMROB_STATUS, packed(stamp, std::uint8_t{SIMROB_STATE_RUNNING}));
        for (std::uint8_t number = 0; number < count; ++number) {
            const std::string values = std::string(sizeof(float) * parts[number].value_count, '\x3E');
            news += bare_frame(SIMROB_SAMPLE, packed(stamp, number) + values);
        }
    }
    for (std::uint8_t number = 0; number < count; ++number) {
        const Part& part = parts[number];
        const std::string numbers = packed(number, static_cast<std::uint8_t>(part.role),
                                           static_cast<std::uint16_t>(part.value_count), part.ticks);
        greeting += bare_frame(SIMROB_PART, numbers + counted(part.name) + counted(part.kind));
    }
    return {greeting + news};
}

template <typename... Fields>
void read_fields(wire::Message& message) {
    std::tuple<Fields...> values;
    std::apply(message, values);
}

void read_wire(const std::string& input) {
    using wire::Kind;
    const Descriptor file(open(put_scratch_file(input).c_str(), O_RDONLY | O_CLOEXEC));
    for (wire::Inbox inbox(file.get()); inbox.fill();) {
        while (std::optional<wire::Message> message = inbox.take()) {
            const Kind kind = message->kind();
            if (kind == Kind::start) read_fields<ControllerSetup>(*message);
            if (kind == Kind::step) read_fields<std::uint64_t, double, std::vector<Reading>>(*message);
            if (kind == Kind::declared) read_fields<Declaration>(*message);
            if (kind == Kind::decided) read_fields<Decision>(*message);
            if (kind == Kind::failed) read_fields<wire::Failure>(*message);
            if (kind == Kind::stopped) read_fields<wire::Stop>(*message);
        }
    }
}

Inputs wire_seeds() {
    wire::Writer requests;
    requests.message(wire::Kind::start, ControllerSetup{.robot = {.sensors = {{"eye"}}}, .params = {{"speed", {1}}}});
    requests.message(wire::Kind::step, std::uint64_t{0}, 0.1, std::vector<Reading>{{{1, 2}}});
    wire::Writer replies;
    replies.message(wire::Kind::declared, Declaration{"drives", {{"speed", "speed", "1", "how fast"}}});
    replies.message(wire::Kind::decided,
                    Decision{.command = Command{.wheel_speeds = {1, 2}},
                             .report = Report{"going", {{"gap", 1}}, {{"path", true, {{1, 2, 3}}}}},
                             .actuations = {{0, {1}}}});
    replies.message(wire::Kind::failed, wire::Failure{"cause", "traceback", {1}});
    replies.message(wire::Kind::stopped, wire::Stop{.stack = {1}});
    return {requests.bytes, replies.bytes};
}

void read_plugin_image(std::string image) {
    needed_library(image, "libasan.");
    check_image(image);
    privatise_unique_symbols(image);
}

/// Only the records that we look at.
Inputs plugin_image_seeds() {
    struct Image {
        ElfW(Ehdr) header;
        ElfW(Phdr) segment;
        std::array<ElfW(Shdr), 3> sections;
        ElfW(Sym) symbol;
        ElfW(Dyn) need;
        std::array<char, 16> names;
    };
    const Image image{{.e_ident = ELFMAG,
                       .e_type = ET_DYN,
                       .e_phoff = offsetof(Image, segment),
                       .e_shoff = offsetof(Image, sections),
                       .e_phnum = 1,
                       .e_shnum = 3},
                      {.p_filesz = sizeof(Image)},
                      {{{.sh_type = SHT_STRTAB, .sh_offset = offsetof(Image, names)},
                        {.sh_type = SHT_DYNSYM, .sh_offset = offsetof(Image, symbol), .sh_size = sizeof(Image::symbol)},
                        {.sh_type = SHT_DYNAMIC, .sh_offset = offsetof(Image, need), .sh_size = sizeof(Image::need)}}},
                      {.st_info = ELF64_ST_INFO(STB_GNU_UNIQUE, STT_OBJECT)},
                      {.d_tag = DT_NEEDED},
                      {"libasan.so.8"}};
    return {packed(image)};
}

}  // namespace

std::vector<Target> message_targets() {
    return {
        {"link_device", runs_device, device_seeds},
        {"link_host", runs_host, host_seeds},
        {"wire", accepts<wire::Garbled, read_wire>, wire_seeds},
        {"plugin_image", accepts<ControllerError, read_plugin_image>, plugin_image_seeds},
    };
}

}  // namespace simrob::host::fuzz
