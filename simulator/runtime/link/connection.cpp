#include "runtime/link/connection.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <thread>
#include <utility>  // before Asio, which forgets it

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/serial_port.hpp>

#include "runtime/platform/baud_rate.hpp"
#include "runtime/platform/system.hpp"
#include "runtime/platform/terminals.hpp"

namespace simrob::host {
namespace {

namespace asio = boost::asio;
namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Tcp = asio::ip::tcp;
using boost::system::error_code;

/// For a stand-in that was started in the same breath.
constexpr Micros wait_for_device = 1500ms;
constexpr Micros between_tries = 50ms;
/// So that `receive` returns however fast the other end sends.
constexpr std::size_t most_unread = 1U << 22U;

template <typename Stream>
class StreamConnection : public Connection {
public:
    void send(std::string_view bytes) override {
        constexpr std::size_t most_unsent = 1U << 24U;
        if (unsent_.size() < most_unsent) unsent_ += bytes;
        write_some();
    }

    std::string receive(Micros patience) override {
        read_some();
        const auto deadline = std::chrono::steady_clock::now() + patience;
        io_.restart();
        io_.poll();
        while (received_.empty() && !error_ && io_.run_one_until(deadline) > 0) {
        }
        if (received_.empty() && error_)
            throw LinkError(error_ == asio::error::eof ? "closed by the other end" : error_.message());
        return std::exchange(received_, {});
    }

protected:
    void forget_caller() {
        stream_.close();
        io_.restart();
        io_.poll();  // ends its reading
        error_.clear();
    }

    void read_some() {
        if (error_ || !stream_.is_open() || std::exchange(is_reading_, true)) return;
        std::size_t most = chunk_.size();
        if constexpr (std::is_same_v<Stream, asio::serial_port>) most = bytes_to_ask_of(stream_.native_handle(), most);
        stream_.async_read_some(asio::buffer(chunk_, most), [this, most](error_code error, std::size_t count) {
            is_reading_ = false;
            received_.append(chunk_.data(), count);
            error_ = error;
            if (count == most && received_.size() < most_unread) read_some();
        });
    }

    asio::io_context io_{1};
    Stream stream_{io_};

private:
    void write_some() {
        if (is_writing_ || !stream_.is_open()) return;
        in_flight_ += std::exchange(unsent_, {});
        if (in_flight_.empty()) return;
        is_writing_ = true;
        stream_.async_write_some(asio::buffer(in_flight_), [this](error_code error, std::size_t count) {
            in_flight_.erase(0, count);
            is_writing_ = error.failed();  // for good; reading will fail too
            write_some();
        });
    }

    std::array<char, 1U << 14U> chunk_{};
    std::string received_;
    std::string unsent_;
    std::string in_flight_;
    bool is_reading_ = false;
    bool is_writing_ = false;
    error_code error_;
};

class SerialConnection final : public StreamConnection<asio::serial_port> {
public:
    explicit SerialConnection(const LinkAddress& port) {
        address = port;
        std::error_code ignored;
        const bool may_appear = !is_port_name(port.place);
        for (Micros waited{}; may_appear && waited < wait_for_device && !fs::exists(port.place, ignored);
             waited += between_tries) {
            std::this_thread::sleep_for(between_tries);
        }
        stream_.assign(open_serial_port(port.place).release_handle());
        if (!set_baud_rate(stream_.native_handle(), port.baud)) {
            throw LinkError(fmt::format("'{}' cannot run at {} baud; give --baud a usual rate, such as 115200",
                                        port.place, port.baud));
        }
    }
};

class TerminalConnection final : public StreamConnection<asio::serial_port> {
public:
    explicit TerminalConnection(const LinkAddress& alias) : terminal_(alias.place) {
        address.place = alias.place.empty() ? terminal_.name.string() : alias.place;
        stream_.assign(terminal_.near_end.release_handle());
    }

    std::string receive(Micros patience) override {
        std::string bytes = StreamConnection::receive(patience);
        if (!bytes.empty()) terminal_.far_end = Descriptor();  // a host has come, and may now be missed
        return bytes;
    }

private:
    PseudoTerminal terminal_;
};

class TcpConnection : public StreamConnection<Tcp::socket> {
protected:
    explicit TcpConnection(const LinkAddress& place) { address = place; }

    /// IPv4 first, which is what a device most likely listens on.
    std::vector<Tcp::endpoint> endpoints() {
        error_code error;
        const auto entries = Tcp::resolver(io_).resolve(address.place, std::to_string(address.port), {}, error);
        if (error) throw LinkError(fmt::format("cannot find '{}': {}; check its name", address.place, error.message()));
        std::vector<Tcp::endpoint> found(entries.begin(), entries.end());
        std::stable_partition(found.begin(), found.end(),
                              [](const Tcp::endpoint& endpoint) { return endpoint.address().is_v4(); });
        return found;
    }

    void prepare_socket() {
        error_code ignored;
        ignored = stream_.set_option(Tcp::no_delay(true), ignored);
        set_socket_close_on_exec(stream_.native_handle());  // or a program that is started could hold it open
    }
};

class TcpCaller final : public TcpConnection {
public:
    TcpCaller(const LinkAddress& place, std::string_view server) : TcpConnection(place) {
        const std::vector<Tcp::endpoint> candidates = endpoints();
        const auto deadline = std::chrono::steady_clock::now() + wait_for_device;  // Windows takes 2 s to refuse
        error_code error = call(candidates);
        while (error == asio::error::connection_refused && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(between_tries);
            error = call(candidates);
        }
        if (error) {
            throw LinkError(fmt::format("cannot connect to {}: {}. Check the address, and that {} is running",
                                        address.to_text(), error.message(), server));
        }
        prepare_socket();
    }

private:
    error_code call(const std::vector<Tcp::endpoint>& candidates) {
        std::optional<error_code> first_failure;
        for (const Tcp::endpoint& endpoint : candidates) {
            error_code result;
            stream_.async_connect(endpoint, [&](error_code error) { result = error; });
            io_.restart();
            const bool has_answered = io_.run_for(4s) > 0;
            if (has_answered && !result) return result;
            stream_.close();
            io_.run();
            if (!first_failure) first_failure = has_answered ? result : asio::error::timed_out;
        }
        return first_failure.value_or(asio::error::host_not_found);
    }
};

class TcpListener final : public TcpConnection {
public:
    explicit TcpListener(const LinkAddress& place) : TcpConnection(place) {
        try {
            acceptor_ = Tcp::acceptor(io_, endpoints().at(0), this_system.reuses_address);
        } catch (const boost::system::system_error& error) {
            throw LinkError(fmt::format("cannot listen on {}: {}; choose another, or port 0 for any free one",
                                        address.to_text(), error.code().message()));
        }
        set_socket_close_on_exec(acceptor_.native_handle());
        address.port = acceptor_.local_endpoint().port();
        accept();
    }

    /// The host is the first caller that says something. One that only checks the port gives way to the next.
    std::string receive(Micros patience) override {
        if (acceptor_.is_open() && next_caller_.is_open()) take_next_caller();
        try {
            std::string bytes = StreamConnection::receive(patience);
            if (!bytes.empty()) acceptor_.close();
            return bytes;
        } catch (const LinkError&) {
            if (!acceptor_.is_open()) throw;
            forget_caller();
            return {};
        }
    }

private:
    void accept() {
        acceptor_.async_accept(next_caller_, [](error_code /*error*/) {});
    }

    void take_next_caller() {
        forget_caller();
        stream_ = std::exchange(next_caller_, Tcp::socket(io_));
        prepare_socket();
        accept();
    }

    Tcp::socket next_caller_{io_};
    Tcp::acceptor acceptor_{io_};
};

}  // namespace

std::unique_ptr<Connection> connect_to(const LinkAddress& address, std::string_view server) {
    if (address.kind == LinkAddress::Kind::tcp) return std::make_unique<TcpCaller>(address, server);
    return std::make_unique<SerialConnection>(address);
}

std::unique_ptr<Connection> listen_at(const LinkAddress& address) {
    if (address.kind == LinkAddress::Kind::tcp) return std::make_unique<TcpListener>(address);
    if (is_serial_port(address.place)) return std::make_unique<SerialConnection>(address);
    return std::make_unique<TerminalConnection>(address);
}

}  // namespace simrob::host
