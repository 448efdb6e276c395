#include "tools/share/server.hpp"

#include <fmt/format.h>

#include <map>

#include "tools/share/frame_payload.hpp"
#include "tools/share/token.hpp"

namespace simrob::host::share {
namespace {

constexpr std::chrono::milliseconds between_rounds{5};

/// "" unless it is a string.
std::string text_at(const Json& json, const char* key) {
    const auto found = json.find(key);
    return found != json.end() && found->is_string() ? found->get<std::string>() : "";
}

void send_answer(GuestConnection& connection, const Answer& answer) {
    const Json id = answer.sender.id ? Json(*answer.sender.id) : Json();
    if (!answer.refusal.empty()) {
        connection.send({{"type", "refused"}, {"id", id}, {"reason", answer.refusal}});
    } else if (answer.sender.id) {
        connection.send({{"type", "done"}, {"id", id}});
    }
}

}  // namespace

Server::Server(const Address& address, const std::vector<Seat>& seats, const RunDescription& run,
               std::string_view world, Mailbox& mailbox, Note note)
    : socket_(listen_on(address)),
      run_(run),
      world_(std::make_shared<const std::string>(message({{"type", "world"}}, world))),
      mailbox_(mailbox),
      note_(std::move(note)) {
    for (const Seat& seat : seats) {
        invitations_.push_back({seat, new_token()});
    }
    thread_ = std::thread(&Server::serve, this);
}

void Server::finish(const RunSummary& summary) {
    if (!thread_.joinable()) return;
    summary_ = summary;
    is_over_ = true;
    thread_.join();
}

void Server::serve() {
    while (!is_over_) {
        serve_once();
        std::this_thread::sleep_for(between_rounds);
    }
    pass_on_answers();
    std::erase_if(callers_, [](const Caller& caller) { return caller.seat == nullptr; });
    for (Caller& caller : callers_) {
        send_frame(caller);
        caller.connection.close_with(
            {{"type", "end"}, {"outcome", summary_.outcome}, {"good", summary_.good}, {"detail", summary_.detail}});
    }
    while (!callers_.empty()) {
        for (Caller& caller : callers_) {
            caller.connection.flush();
        }
        std::erase_if(callers_, [](const Caller& caller) { return caller.connection.is_closed(); });
        std::this_thread::sleep_for(between_rounds);
    }
    mailbox_.attendees.exchange();
}

void Server::serve_once() {
    accept_callers();
    pass_on_answers();
    for (Caller& caller : callers_) {
        listen_to(caller);
        if (!caller.connection.is_open()) vacate(caller);
        if (caller.seat != nullptr) send_news(caller);
        caller.connection.flush();
    }
    std::erase_if(callers_,
                  [](const Caller& caller) { return caller.seat == nullptr && caller.connection.is_closed(); });
}

void Server::accept_callers() {
    constexpr int most_in_a_round = 8;  // so that each is listened to before later ones can push it out
    for (int i = 0; i < most_in_a_round; ++i) {
        std::unique_ptr<Socket> socket = socket_->accept();
        if (!socket) return;
        make_room();
        callers_.push_back({GuestConnection(std::move(socket)), ++last_number_});
    }
}

/// Of those without a seat it drops the oldest, from the computer that has the most.
void Server::make_room() {
    if (std::cmp_less(std::ranges::count(callers_, nullptr, &Caller::seat), most_without_seat)) return;
    std::map<std::string, int> counts;
    for (const Caller& caller : callers_) {
        if (caller.seat == nullptr) ++counts[caller.connection.peer()];
    }
    callers_.erase(std::ranges::max_element(callers_, {}, [&](const Caller& caller) {
        return caller.seat == nullptr ? counts[caller.connection.peer()] : 0;
    }));
}

void Server::listen_to(Caller& caller) {
    constexpr std::size_t most_unanswered = 8;
    GuestConnection& connection = caller.connection;
    while (caller.unanswered < most_unanswered) {
        const std::optional<std::string> line = connection.next_line();
        if (!line) break;
        const Json json = Json::parse(*line, nullptr, false);
        caller.seat == nullptr ? greet(caller, json) : take_request(caller, json);
    }
    if (caller.seat == nullptr && connection.silence() > hello_timeout) connection.dismiss("no token came in time");
    if (caller.unanswered == 0 && connection.silence() > silence_timeout)
        connection.dismiss("nothing came from you for too long; join again");
}

void Server::greet(Caller& caller, const Json& hello) {
    GuestConnection& connection = caller.connection;
    if (text_at(hello, "type") != "hello")
        return connection.dismiss("this is a shared run of SimRob; use `simrob join`");
    if (hello.value("protocol", Json()) != protocol_version) {
        return connection.dismiss(
            fmt::format("the host speaks protocol {}; use the same version of SimRob", protocol_version));
    }
    const std::string token = text_at(hello, "token");
    const Seat* seat = nullptr;
    for (const Invitation& invitation : invitations_) {
        if (is_same_token(token, invitation.token)) seat = &invitation.seat;
    }
    if (seat == nullptr)
        return connection.dismiss("the token is wrong; each run has new tokens, so ask the host for yours");
    const std::string name = text_at(hello, "name");
    if (name.size() > longest_name || name != printable(name))
        return connection.dismiss(fmt::format("a name must be plain text of at most {} bytes", longest_name));
    if (const std::string refusal = claim(*seat); !refusal.empty()) return connection.dismiss(refusal);

    ++admitted_;
    caller.seat = seat;
    caller.name = name.empty() ? fmt::format("guest {}", admitted_) : name;
    connection.send({{"type", "welcome"}, {"protocol", protocol_version}, {"seat", seat->name}, {"name", caller.name}});
    connection.send(world_);
    announce(fmt::format("{} has joined as {}", caller.name, seat->name));
    list_attendees();
}

std::string Server::claim(const Seat& seat) {
    if (!seat.is_for_one()) {
        const bool is_full = std::cmp_greater_equal(std::ranges::count(callers_, &seat, &Caller::seat), most_watchers);
        return is_full ? fmt::format("{} guests are watching, which is the maximum; try again later", most_watchers)
                       : "";
    }
    const auto holder = std::ranges::find(callers_, &seat, &Caller::seat);
    if (holder == callers_.end()) return {};
    if (holder->connection.silence() < seat_timeout)
        return fmt::format("{} has the seat {}; ask the host for another", holder->name, seat.name);
    holder->connection.dismiss(
        "nothing came from you for a while, and someone with the same token has taken your seat");
    vacate(*holder);
    return {};
}

void Server::take_request(Caller& caller, const Json& json) {
    Sender sender{caller.number};
    try {
        if (!json.is_object()) throw InputError({}, "a request must be one JSON object on one line");
        if (const auto id = json.find("id"); id != json.end()) {
            if (!id->is_number_unsigned()) throw InputError({}, "`id` must be a whole number from 0");
            sender.id = id->get<std::uint64_t>();
        }
        if (text_at(json, "type") == "ping") return send_answer(caller.connection, {sender});
        mailbox_.submissions.push_back(Submission{sender, read_request(json, *caller.seat, run_)});
        ++caller.unanswered;
    } catch (const InputError& refusal) {
        send_answer(caller.connection, {sender, refusal.what()});
    }
}

void Server::pass_on_answers() {
    for (const Answer& answer : mailbox_.answers.exchange()) {
        const auto caller = std::ranges::find(callers_, answer.sender.guest, &Caller::number);
        if (caller == callers_.end()) continue;
        --caller->unanswered;
        send_answer(caller->connection, answer);
    }
}

void Server::send_frame(Caller& caller) {
    const std::shared_ptr<const Snapshot> latest = mailbox_.latest.get();
    if (latest == caller.shown) return;
    if (std::exchange(encoded_, latest) != latest) bodies_ = encode_bodies(*latest, run_.world);
    static const PopulationState unknown;
    caller.connection.send(
        {{"type", "frame"}, {"time", latest->time}},
        bodies_ + encode_population(caller.shown ? caller.shown->population : unknown, latest->population));
    caller.shown = latest;
}

/// Only once all that came before has gone, so that one who reads slowly misses frames and nothing piles up.
void Server::send_news(Caller& caller) {
    GuestConnection& connection = caller.connection;
    if (!connection.has_sent_all()) return;
    if (!std::exchange(caller.knows_attendees, true)) {
        Json guests = Json::array();
        for (const Attendee& attendee : mailbox_.attendees.get()) {
            guests.push_back({{"name", attendee.name}, {"seat", attendee.seat}});
        }
        connection.send({{"type", "guests"}, {"guests", guests}});
    }
    send_frame(caller);
    if (connection.time_since_sending() > between_pings) connection.send({{"type", "ping"}});
}

void Server::vacate(Caller& caller) {
    const Seat* seat = std::exchange(caller.seat, nullptr);
    if (seat == nullptr) return;
    if (seat->kind == Seat::Kind::drive) mailbox_.submissions.push_back(Submission{{}, Drive{seat->subject}});
    if (seat->kind == Seat::Kind::walk) mailbox_.submissions.push_back(Submission{{}, Leave{seat->subject}});
    announce(fmt::format("{} has left {}", caller.name, seat->name));
    list_attendees();
}

/// Only so many, or a guest who comes and goes could fill a pipe that nobody reads, and this thread would wait.
void Server::announce(const std::string& news) {
    constexpr std::size_t most = 400;
    if (++announced_ <= most) note_(news);
    if (announced_ == most) note_("guests who join or leave from now on are not reported");
}

void Server::list_attendees() {
    std::vector<Attendee> attendees;
    for (Caller& caller : callers_) {
        caller.knows_attendees = false;
        if (caller.seat != nullptr) attendees.push_back({caller.name, caller.seat->name});
    }
    mailbox_.attendees.exchange(std::move(attendees));
}

}  // namespace simrob::host::share
