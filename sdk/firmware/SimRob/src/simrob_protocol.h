/* The frames between SimRob and a robot, as docs/protocol.md specifies them. C99, for both ends; it never allocates. */
#ifndef SIMROB_PROTOCOL_H
#define SIMROB_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIMROB_PROTOCOL_VERSION 1
#define SIMROB_FRAME_END 0xC0
#define SIMROB_LONGEST_FRAME 65535U /* bytes, before escaping */
#define SIMROB_COMMAND_PERIOD_US 50000UL
#define SIMROB_STATUS_PERIOD_US 50000UL
#define SIMROB_WATCHDOG_US 250000UL /* unless START gives another, between the next two */
#define SIMROB_SHORTEST_WATCHDOG_MS 150U
#define SIMROB_LONGEST_WATCHDOG_MS 1000U

enum SimrobMessage {
    SIMROB_HELLO = 0x01, /* from the host */
    SIMROB_START,
    SIMROB_COMMAND,
    SIMROB_ACTUATE,
    SIMROB_STOP,
    SIMROB_ADVANCE,
    SIMROB_WELCOME = 0x81, /* from the device */
    SIMROB_PART,
    SIMROB_STATUS,
    SIMROB_SAMPLE,
    SIMROB_CLOCK
};

enum SimrobState {
    SIMROB_STATE_IDLE,
    SIMROB_STATE_GREETED,
    SIMROB_STATE_RUNNING, /* the only one in which motors turn */
    SIMROB_STATE_STOPPED,
    SIMROB_STATE_TIMED_OUT,
    SIMROB_STATE_ENDED
};

enum SimrobRole { SIMROB_ROLE_SENSOR, SIMROB_ROLE_ACTUATOR };

enum SimrobStopReason { SIMROB_STOP_USER, SIMROB_STOP_DONE, SIMROB_STOP_GAVE_UP, SIMROB_STOP_FAILED, SIMROB_STOP_LINK };

/* Sends frames a byte at a time. Fill in the first three fields, and zero the others. */
typedef struct SimrobWriter {
    void (*put)(void* user, uint8_t byte);
    void* user;
    bool wide;         /* reals take 8 bytes, not 4. Only where a double has 8 */
    uint16_t sequence; /* of the last frame */
    uint32_t crc;
} SimrobWriter;

void simrob_begin_frame(SimrobWriter* writer, uint8_t type);
void simrob_write_u8(SimrobWriter* writer, uint8_t value);
void simrob_write_u16(SimrobWriter* writer, uint16_t value);
void simrob_write_u32(SimrobWriter* writer, uint32_t value);
void simrob_write_f32(SimrobWriter* writer, float value);
void simrob_write_real(SimrobWriter* writer, double value);
/* Only the first `most` bytes of a longer text. */
void simrob_write_text(SimrobWriter* writer, const char* text, uint8_t most);
void simrob_end_frame(SimrobWriter* writer);

/* A frame whose checksum is right. Its fields are read in order; past its end they are 0, and it `is_cut_short`. */
typedef struct SimrobFrame {
    uint8_t version;
    uint8_t type;
    uint16_t sequence;
    const uint8_t* rest; /* in the decoder's buffer, until its next byte */
    size_t rest_size;
    bool wide; /* false at first */
    bool is_cut_short;
} SimrobFrame;

uint8_t simrob_read_u8(SimrobFrame* frame);
uint16_t simrob_read_u16(SimrobFrame* frame);
uint32_t simrob_read_u32(SimrobFrame* frame);
float simrob_read_f32(SimrobFrame* frame);
double simrob_read_real(SimrobFrame* frame);
size_t simrob_reals_left(const SimrobFrame* frame);
/* The text has `*length` bytes, and no zero after them. */
const char* simrob_read_text(SimrobFrame* frame, size_t* length);

/* Finds frames in a stream of bytes. Fill in the first two fields, and zero the others. */
typedef struct SimrobDecoder {
    uint8_t* buffer;
    size_t capacity; /* longer frames are rejected */
    size_t size;
    bool is_escaping;
    bool is_damaged;
    uint32_t rejected; /* frames so far */
} SimrobDecoder;

/* True if this byte ends a sound frame, which is then in `*frame`. */
bool simrob_decode(SimrobDecoder* decoder, uint8_t byte, SimrobFrame* frame);

/* Sequence numbers wrap round, so "later" means by less than half their range. */
bool simrob_is_later(uint16_t sequence, uint16_t than);

#ifdef __cplusplus
}
#endif

#endif
