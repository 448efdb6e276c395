// The options by which `drive` and `serve` name a link.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "core/model/units.hpp"
#include "core/model/value.hpp"
#include "runtime/link/connection.hpp"

namespace simrob::host {

/// The number that an option was given.
inline double read_option(const std::string& option, const std::string& typed, const NumberRule& rule) {
    return rule.read(Value::scalar(typed, Location::in_option(option + " " + typed)));
}

struct LinkOptions {
    std::string address;
    std::string baud = "115200";

    void add_to(std::vector<Option>& options, const std::string& help) {
        options.insert(options.end(), {{"--link", &address, "LINK", help, true},
                                       {"--baud", &baud, "N", "Of a serial link (default 115200)"}});
    }

    LinkAddress parsed() const {
        LinkAddress link = LinkAddress::parse(address);
        link.baud = static_cast<unsigned>(read_option("--baud", baud, rule::number.between(300, 4e6)));
        return link;
    }
};

}  // namespace simrob::host
