/* Serves the robot in hardware.c over TCP, to one host at a time. Anyone who can reach the port can drive it.
 *
 *     cc -I ../SimRob/src server.c hardware.c ../SimRob/src/simrob_device.c ../SimRob/src/simrob_protocol.c -lm
 *     ./a.out [PORT [ADDRESS]]
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): POSIX asks for it */

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "hardware.h"

enum { DEFAULT_PORT = 7070, LONGEST_WAIT_MS = 2 };

typedef struct Host {
    int socket;
    uint8_t unsent[1024];
    size_t unsent_size;
} Host;

static volatile sig_atomic_t should_quit;

static void ask_to_quit(int signal_number) {
    (void)signal_number;
    should_quit = 1;
}

static uint32_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000000U + (uint32_t)(now.tv_nsec / 1000);
}

static bool has_input_soon(int descriptor) {
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    return poll(&wanted, 1, LONGEST_WAIT_MS) > 0;
}

/* What does not fit is dropped. Waiting for a host that has stalled would leave the motors running. */
static void flush(Host* host) {
    if (host->unsent_size > 0) send(host->socket, host->unsent, host->unsent_size, MSG_DONTWAIT | MSG_NOSIGNAL);
    host->unsent_size = 0;
}

static void put(void* user, uint8_t byte) {
    Host* host = user;
    host->unsent[host->unsent_size++] = byte;
    if (host->unsent_size == sizeof host->unsent) flush(host);
}

/* False once the host has gone. */
static bool receive(SimrobDevice* device, const Host* host) {
    if (!has_input_soon(host->socket)) return true;
    uint8_t bytes[256];
    const ssize_t count = recv(host->socket, bytes, sizeof bytes, 0);
    for (ssize_t i = 0; i < count; ++i) {
        simrob_device_receive(device, bytes[i], microseconds());
    }
    return count > 0;
}

/* A host that has gone silent, as when the Wi-Fi drops, gives way to the next. One that is driving does not. */
static void serve(int listener, SimrobDeviceSetup setup) {
    Host host = {.socket = accept(listener, NULL, NULL)};
    if (host.socket < 0) return;
    const int yes = 1;
    setsockopt(host.socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);

    uint8_t buffer[48];
    setup.buffer = buffer;
    setup.buffer_size = sizeof buffer;
    setup.put = put;
    setup.user = &host;
    SimrobDevice device;
    simrob_device_init(&device, &setup);

    while (!should_quit && receive(&device, &host)) {
        simrob_device_update(&device, microseconds());
        hardware_sense(&device, microseconds());
        flush(&host);
        if (device.state == SIMROB_STATE_RUNNING) {
            hardware_drive(device.left, device.right);
        } else {
            hardware_stop();
            if (has_input_soon(listener)) break;
        }
    }
    hardware_stop();
    close(host.socket);
}

static bool read_address(int count, char** arguments, struct sockaddr_in* address) {
    char* rest = "";
    const long port = count > 1 ? strtol(arguments[1], &rest, 10) : DEFAULT_PORT;
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    return count <= 3 && *rest == '\0' && port >= 0 && port <= UINT16_MAX &&
           inet_pton(AF_INET, count > 2 ? arguments[2] : "127.0.0.1", &address->sin_addr) == 1;
}

static int listen_at(struct sockaddr_in address) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    const int yes = 1;
    socklen_t size = sizeof address;
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(listener, (struct sockaddr*)&address, size) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr*)&address, &size) != 0) {
        perror("cannot listen");
        exit(EXIT_FAILURE);
    }
    printf("listening at tcp:%s:%d\n", inet_ntoa(address.sin_addr), ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

int main(int count, char** arguments) {
    struct sockaddr_in address;
    if (!read_address(count, arguments, &address)) {
        fprintf(stderr, "usage: %s [PORT [ADDRESS]]\nThe defaults are %d and 127.0.0.1. Port 0 picks a free one.\n",
                arguments[0], DEFAULT_PORT);
        return EXIT_FAILURE;
    }
    const struct sigaction quit = {.sa_handler = ask_to_quit};
    sigaction(SIGINT, &quit, NULL);
    sigaction(SIGTERM, &quit, NULL);
    sigaction(SIGHUP, &quit, NULL);

    SimrobDeviceSetup setup = {0};
    hardware_begin(&setup);
    const int listener = listen_at(address);
    while (!should_quit) {
        if (has_input_soon(listener)) serve(listener, setup);
    }
    return EXIT_SUCCESS;
}
