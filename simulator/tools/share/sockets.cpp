#include "tools/share/sockets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>  // before Asio, which forgets it

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "runtime/platform/descriptor.hpp"
#include "runtime/platform/link_error.hpp"
#include "runtime/platform/system.hpp"

namespace simrob::host::share {
namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using boost::system::error_code;

class TcpSocket final : public Socket {
public:
    /// Throws boost::system::system_error if the caller has gone already.
    explicit TcpSocket(Tcp::socket socket) : socket_(std::move(socket)) {
        constexpr int most_in_transit = 1 << 16;  // bytes; more would only show a slow guest older frames
        socket_.non_blocking(true);
        socket_.set_option(Tcp::no_delay(true));
        socket_.set_option(Tcp::socket::send_buffer_size(most_in_transit));
        set_socket_close_on_exec(socket_.native_handle());
        peer = socket_.remote_endpoint().address().to_string();
    }

    std::string read(std::size_t most) override {
        std::string bytes(most, 0);
        error_code error;
        bytes.resize(socket_.read_some(asio::buffer(bytes), error));
        is_lost = is_lost || (error && error != asio::error::would_block);
        return bytes;
    }

    std::size_t write(std::string_view bytes) override {
        error_code ignored;  // reading will fail too, after the last that was sent
        return socket_.write_some(asio::buffer(bytes.data(), bytes.size()), ignored);
    }

    void finish_writing() override {
        error_code ignored;
        ignored = socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    }

private:
    Tcp::socket socket_;
};

class TcpAcceptor final : public ListeningSocket {
public:
    explicit TcpAcceptor(const Address& wanted) {
        const auto entries = Tcp::resolver(io_).resolve(wanted.host, std::to_string(wanted.port), {});
        const std::vector<Tcp::endpoint> found(entries.begin(), entries.end());
        const auto ipv4 = std::ranges::find_if(found, [](const Tcp::endpoint& one) { return one.address().is_v4(); });
        acceptor_ = Tcp::acceptor(io_, ipv4 != found.end() ? *ipv4 : found.at(0), this_system.reuses_address);
        acceptor_.non_blocking(true);
        set_socket_close_on_exec(acceptor_.native_handle());
        const Tcp::endpoint local = acceptor_.local_endpoint();
        address = {local.address().is_unspecified() ? asio::ip::host_name() : wanted.host, local.port()};
        is_loopback = local.address().is_loopback();
    }

    std::unique_ptr<Socket> accept() override {
        Tcp::socket caller(io_);
        error_code error;
        if (acceptor_.accept(caller, error)) return nullptr;
        try {
            return std::make_unique<TcpSocket>(std::move(caller));
        } catch (const boost::system::system_error&) {
            return nullptr;
        }
    }

private:
    asio::io_context io_{1};
    Tcp::acceptor acceptor_{io_};
};

}  // namespace

std::unique_ptr<ListeningSocket> listen_on(const Address& address) {
    try {
        return std::make_unique<TcpAcceptor>(address);
    } catch (const boost::system::system_error& error) {
        throw LinkError(fmt::format("cannot listen on {}: {}; give --listen another, or port 0 for any free one",
                                    address.to_text(), error.code().message()));
    }
}

}  // namespace simrob::host::share
