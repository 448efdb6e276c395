// dds_peer DOMAIN: a Fast DDS participant, on loopback alone and without multicast, that passes messages as hex.
//
// It reads "publish TOPIC TYPE QOS", "subscribe TOPIC TYPE QOS" and "send TOPIC HEX", and prints "TOPIC HEX" for each
// message that comes. QOS is best_effort, reliable or latched.
#include <cstdint>
// Fast DDS needs that, and does not include it.
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

#include <boost/algorithm/hex.hpp>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <iostream>
#include <mutex>

namespace {

namespace fast = eprosima::fastdds::dds;
namespace rtps = eprosima::fastrtps::rtps;

/// A sample is a std::string of encoded bytes.
class RawType final : public fast::TopicDataType {
public:
    explicit RawType(const std::string& name) {
        setName(name.c_str());
        m_typeSize = 64;
        auto_fill_type_object(false);
        auto_fill_type_information(false);
    }

    bool serialize(void* sample, rtps::SerializedPayload_t* payload) override {
        const auto& bytes = *static_cast<std::string*>(sample);
        payload->length =
            static_cast<std::uint32_t>(bytes.copy(reinterpret_cast<char*>(payload->data), payload->max_size));
        payload->encapsulation = CDR_LE;
        return true;
    }

    bool deserialize(rtps::SerializedPayload_t* payload, void* sample) override {
        static_cast<std::string*>(sample)->assign(reinterpret_cast<const char*>(payload->data), payload->length);
        return true;
    }

    std::function<std::uint32_t()> getSerializedSizeProvider(void* sample) override {
        return [sample] { return static_cast<std::uint32_t>(static_cast<std::string*>(sample)->size()); };
    }

    void* createData() override { return new std::string; }
    void deleteData(void* sample) override { delete static_cast<std::string*>(sample); }
    bool getKey(void* /*sample*/, rtps::InstanceHandle_t* /*handle*/, bool /*force_md5*/) override { return false; }
};

class Printer final : public fast::DataReaderListener {
public:
    void on_data_available(fast::DataReader* reader) override {
        std::string bytes;
        for (fast::SampleInfo info; reader->take_next_sample(&bytes, &info) == ReturnCode_t::RETCODE_OK;) {
            const std::lock_guard lock(mutex_);
            if (info.valid_data)
                std::cout << reader->get_topicdescription()->get_name() << ' ' << boost::algorithm::hex(bytes) << '\n'
                          << std::flush;
        }
    }

private:
    std::mutex mutex_;
};

fast::DomainParticipant* join(int domain) {
    const auto loopback = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    loopback->interfaceWhiteList = {"127.0.0.1"};
    loopback->maxInitialPeersRange = 10;
    rtps::Locator_t here;
    rtps::IPLocator::setIPv4(here, "127.0.0.1");
    fast::DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports = {loopback};
    qos.wire_protocol().builtin.metatrafficUnicastLocatorList.push_back(here);  // which turns multicast off
    qos.wire_protocol().builtin.initialPeersList.push_back(here);
    return fast::DomainParticipantFactory::get_instance()->create_participant(domain, qos);
}

auto with_quality(auto qos, const std::string& kind) {
    qos.reliability().kind = kind == "best_effort" ? fast::BEST_EFFORT_RELIABILITY_QOS : fast::RELIABLE_RELIABILITY_QOS;
    qos.durability().kind = kind == "latched" ? fast::TRANSIENT_LOCAL_DURABILITY_QOS : fast::VOLATILE_DURABILITY_QOS;
    qos.history().depth = 20;
    qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
    qos.data_sharing().off();
    return qos;
}

void serve(fast::DomainParticipant& participant, Printer& printer) {
    fast::Publisher* publisher = participant.create_publisher(fast::PUBLISHER_QOS_DEFAULT);
    fast::Subscriber* subscriber = participant.create_subscriber(fast::SUBSCRIBER_QOS_DEFAULT);
    std::map<std::string, fast::DataWriter*> writers;
    for (std::string verb, name, word; std::cin >> verb >> name >> word;) {
        if (verb == "send") {
            std::string bytes = boost::algorithm::unhex(word);
            writers.at(name)->write(&bytes);
            continue;
        }
        std::string quality;
        std::cin >> quality;
        if (participant.find_type(word).empty()) fast::TypeSupport(new RawType(word)).register_type(&participant);
        fast::Topic* topic = participant.create_topic(name, word, fast::TOPIC_QOS_DEFAULT);
        if (verb == "publish") {
            writers[name] = publisher->create_datawriter(topic, with_quality(fast::DATAWRITER_QOS_DEFAULT, quality));
        } else {
            subscriber->create_datareader(topic, with_quality(fast::DATAREADER_QOS_DEFAULT, quality), &printer);
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    try {
        if (count != 2) throw std::invalid_argument("usage: dds_peer DOMAIN");
        std::cin.tie(nullptr);
        Printer printer;
        fast::DomainParticipant* participant = join(std::stoi(arguments[1]));
        serve(*participant, printer);
        participant->delete_contained_entities();
        fast::DomainParticipantFactory::get_instance()->delete_participant(participant);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
