// A broadcast radio. Its reading lists the messages that arrived since the last one: the sender's id, then the numbers.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "core/model/schedule.hpp"
#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

/// Chooses what a full inbox keeps, in round robin: one message of each sender before a second of any, and first
/// those of the senders that it kept longest ago. A sender's own messages take turns too.
class InboxScheduler {
public:
    /// Leaves `most` of `packets`, in their order. `stations` counts those on the channel.
    void thin_out(std::vector<const Packet*>& packets, std::size_t most, std::size_t stations) {
        if (packets.size() <= most) return;
        senders_.resize(stations);
        std::vector<Claim> claims = claims_of(packets);
        std::ranges::partial_sort(claims, claims.begin() + static_cast<std::ptrdiff_t>(most), {}, &Claim::priority);
        claims.resize(most);
        for (const Claim& claim : claims) {
            Sender& sender = senders_[claim.packet->sender];
            sender.last_turn = ++turns_;
            ++sender.kept;
        }
        std::ranges::sort(claims, {}, &Claim::place);
        packets.resize(most);
        std::ranges::transform(claims, packets.begin(), &Claim::packet);
    }

private:
    struct Sender {
        std::uint64_t last_turn = 0;
        std::size_t kept = 0;  ///< of its messages so far
    };

    struct Claim {
        std::size_t round = 0;
        std::uint64_t last_turn = 0;
        std::size_t place = 0;  ///< in the order of sending
        const Packet* packet = nullptr;

        std::tuple<std::size_t, std::uint64_t, std::size_t> priority() const { return {round, last_turn, place}; }
    };

    std::vector<Claim> claims_of(const std::vector<const Packet*>& packets) const {
        std::vector<std::size_t> sent(senders_.size());
        std::vector<Claim> claims;
        claims.reserve(packets.size());
        for (const Packet* packet : packets) {
            claims.push_back({sent[packet->sender]++, senders_[packet->sender].last_turn, claims.size(), packet});
        }
        for (Claim& claim : claims) {
            const std::size_t count = sent[claim.packet->sender];
            if (count > 1) claim.round = (claim.round + count - senders_[claim.packet->sender].kept % count) % count;
        }
        return claims;
    }

    std::vector<Sender> senders_;
    std::uint64_t turns_ = 0;
};

class Radio final : public Sensor {
public:
    Radio(Fields& fields, const SensorSite& site)
        : id_(fields.whole_number("id", rule::number.at_least(0), static_cast<int>(robot_number(site.view)))),
          range_(fields.number("range", rule::length.positive(), 100)),
          loss_(fields.number("loss", rule::share, 0)),
          delay_(fields.number("delay", rule::time.between(0, 60), 0)),
          channel_(fields.whole_number("channel", rule::number.at_least(0), 0)) {
        std::vector<Station>& stations = site.view.scene.media.radio[channel_];
        const std::size_t size = fields.whole_number("size", rule::number.between(1, 64), 8);
        if (!stations.empty() && stations.front().message_size != size) {
            fields.mapping().fail(
                fmt::format("another radio on this channel has `size: {}`; give all radios on a channel the same size",
                            stations.front().message_size));
        }
        for (const char* key : {"rate", "phase", "latency"}) {
            if (const Value* timing = fields.mapping().find(key)) {
                timing->fail("a radio is read once per tick, so that no message is missed or repeated; use `delay`");
            }
        }
        if (std::ranges::count(stations, id_, &Station::id) > 0) {
            fields.mapping().fail(
                fmt::format("another radio on this channel has the id {}; give this one another `id`", id_));
        }
        place_ = stations.size();
        stations.push_back({robot_number(site.view), id_, size});

        std::vector<Measurand> record{{.name = "from", .is_label = true}};
        for (std::size_t word = 0; word < size; ++word) {
            record.push_back({.name = fmt::format("value{}", word), .is_label = true});
        }
        set_record(record, fields.whole_number("most", rule::number.between(1, 64), 8));
        spec.properties = {{"id", static_cast<double>(id_)},
                           {"size", static_cast<double>(size)},
                           {"reach", range_},
                           {"loss", loss_},
                           {"delay", delay_}};
        actuator = {.kind = "radio", .value_count = size};
    }

    void actuate(const View& view, std::span<const double> message) override {
        std::vector<Station>& stations = view.scene.media.radio.at(channel_);
        const Station& own = stations[place_];
        Packet packet{view.scene.time + delay_, std::vector<double>(1 + own.message_size), place_};
        packet.values[0] = id_;
        std::ranges::copy(message, packet.values.begin() + 1);
        for (Station& station : stations) {
            const double distance =
                (view.scene.world_state.vehicles[station.robot].pose.position - view.vehicle.pose.position).norm();
            if (&station != &own && distance <= range_) station.on_the_way.push_back(packet);
        }
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        std::vector<Station>& stations = view.scene.media.radio.at(channel_);
        Station& own = stations[place_];
        const auto has_arrived = [&](const Packet& packet) {
            return packet.arrives_at <= view.scene.time + time_tolerance;
        };
        std::vector<const Packet*> inbox;
        for (const Packet& packet : own.on_the_way) {
            if (has_arrived(packet) && !noise.happens(loss_)) inbox.push_back(&packet);
        }
        scheduler_.thin_out(inbox, spec.value_count / (1 + own.message_size), stations.size());
        values.clear();
        for (const Packet* packet : inbox) {
            values.insert(values.end(), packet->values.begin(), packet->values.end());
        }
        std::erase_if(own.on_the_way, has_arrived);
    }

private:
    static std::size_t robot_number(const View& view) { return &view.vehicle - view.scene.world_state.vehicles.data(); }

    int id_;
    double range_;
    double loss_;
    double delay_;
    int channel_;
    std::size_t place_ = 0;  ///< on the channel
    InboxScheduler scheduler_;
};

const Registered<Radio> radio_kind("radio", "Messages to and from other robots");

}  // namespace
}  // namespace simrob::host
