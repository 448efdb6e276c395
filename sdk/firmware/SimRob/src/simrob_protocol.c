#include "simrob_protocol.h"

#include <string.h>

enum { ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD, HEADER_SIZE = 4, CRC_SIZE = 4 };

#define CRC_START 0xFFFFFFFFU
#define CRC_OF_SOUND_FRAME 0xDEBB20E3U /* what any bytes and their checksum come to */

/* CRC-32 as in zlib. A table would take half of an Uno's memory. */
static uint32_t add_to_crc(uint32_t crc, uint8_t byte) {
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; ++bit) {
        crc = (crc & 1U) ? (crc >> 1U) ^ 0xEDB88320U : crc >> 1U;
    }
    return crc;
}

void simrob_begin_frame(SimrobWriter* writer, uint8_t type) {
    writer->put(writer->user, SIMROB_FRAME_END); /* which ends any garbage before it */
    writer->crc = CRC_START;
    simrob_write_u8(writer, SIMROB_PROTOCOL_VERSION);
    simrob_write_u8(writer, type);
    simrob_write_u16(writer, ++writer->sequence);
}

void simrob_write_u8(SimrobWriter* writer, uint8_t value) {
    writer->crc = add_to_crc(writer->crc, value);
    if (value == SIMROB_FRAME_END || value == ESCAPE) {
        writer->put(writer->user, ESCAPE);
        value = value == ESCAPE ? ESCAPED_ESCAPE : ESCAPED_END;
    }
    writer->put(writer->user, value);
}

void simrob_write_u16(SimrobWriter* writer, uint16_t value) {
    simrob_write_u8(writer, (uint8_t)value);
    simrob_write_u8(writer, (uint8_t)(value >> 8U));
}

void simrob_write_u32(SimrobWriter* writer, uint32_t value) {
    simrob_write_u16(writer, (uint16_t)value);
    simrob_write_u16(writer, (uint16_t)(value >> 16U));
}

void simrob_write_f32(SimrobWriter* writer, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    simrob_write_u32(writer, bits);
}

void simrob_write_real(SimrobWriter* writer, double value) {
    if (sizeof value == sizeof(uint64_t) && writer->wide) {
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof value);
        simrob_write_u32(writer, (uint32_t)bits);
        simrob_write_u32(writer, (uint32_t)(bits >> 32U));
    } else {
        simrob_write_f32(writer, (float)value);
    }
}

void simrob_write_text(SimrobWriter* writer, const char* text, uint8_t most) {
    const size_t length = strlen(text) < most ? strlen(text) : most;
    simrob_write_u8(writer, (uint8_t)length);
    for (size_t i = 0; i < length; ++i) {
        simrob_write_u8(writer, (uint8_t)text[i]);
    }
}

void simrob_end_frame(SimrobWriter* writer) {
    simrob_write_u32(writer, ~writer->crc);
    writer->put(writer->user, SIMROB_FRAME_END);
}

uint8_t simrob_read_u8(SimrobFrame* frame) {
    if (frame->rest_size == 0) {
        frame->is_cut_short = true;
        return 0;
    }
    --frame->rest_size;
    return *frame->rest++;
}

uint16_t simrob_read_u16(SimrobFrame* frame) {
    const unsigned low = simrob_read_u8(frame);
    return (uint16_t)(low | (unsigned)simrob_read_u8(frame) << 8U);
}

uint32_t simrob_read_u32(SimrobFrame* frame) {
    const uint32_t low = simrob_read_u16(frame);
    return low | (uint32_t)simrob_read_u16(frame) << 16U;
}

float simrob_read_f32(SimrobFrame* frame) {
    const uint32_t bits = simrob_read_u32(frame);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double simrob_read_real(SimrobFrame* frame) {
    double value = 0;
    if (sizeof value != sizeof(uint64_t) || !frame->wide) return simrob_read_f32(frame);
    const uint64_t low = simrob_read_u32(frame);
    const uint64_t bits = low | (uint64_t)simrob_read_u32(frame) << 32U;
    memcpy(&value, &bits, sizeof value);
    return value;
}

size_t simrob_reals_left(const SimrobFrame* frame) {
    return frame->rest_size / (frame->wide ? 8U : 4U);
}

const char* simrob_read_text(SimrobFrame* frame, size_t* length) {
    *length = simrob_read_u8(frame);
    if (*length > frame->rest_size) {
        frame->is_cut_short = true;
        *length = 0;
    }
    const char* text = (const char*)frame->rest;
    frame->rest += *length;
    frame->rest_size -= *length;
    return text;
}

static bool is_sound(const SimrobDecoder* decoder) {
    if (decoder->is_damaged || decoder->is_escaping || decoder->size < HEADER_SIZE + CRC_SIZE) return false;
    uint32_t crc = CRC_START;
    for (size_t i = 0; i < decoder->size; ++i) {
        crc = add_to_crc(crc, decoder->buffer[i]);
    }
    return crc == CRC_OF_SOUND_FRAME;
}

static bool close_frame(SimrobDecoder* decoder, SimrobFrame* frame) {
    const bool found = is_sound(decoder);
    if (found) {
        *frame = (SimrobFrame){.rest = decoder->buffer, .rest_size = decoder->size - CRC_SIZE};
        frame->version = simrob_read_u8(frame);
        frame->type = simrob_read_u8(frame);
        frame->sequence = simrob_read_u16(frame);
    } else if (decoder->size > 0) {
        ++decoder->rejected;
    }
    decoder->size = 0;
    decoder->is_escaping = false;
    decoder->is_damaged = false;
    return found;
}

bool simrob_decode(SimrobDecoder* decoder, uint8_t byte, SimrobFrame* frame) {
    if (byte == SIMROB_FRAME_END) return close_frame(decoder, frame);
    if (decoder->is_escaping) {
        decoder->is_escaping = false;
        if (byte != ESCAPED_END && byte != ESCAPED_ESCAPE) decoder->is_damaged = true;
        byte = byte == ESCAPED_END ? SIMROB_FRAME_END : ESCAPE;
    } else if (byte == ESCAPE) {
        decoder->is_escaping = true;
        return false;
    }
    if (decoder->size < decoder->capacity) {
        decoder->buffer[decoder->size++] = byte;
    } else {
        decoder->is_damaged = true;
    }
    return false;
}

bool simrob_is_later(uint16_t sequence, uint16_t than) {
    return (uint16_t)(sequence - than - 1U) < 0x7FFFU;
}
