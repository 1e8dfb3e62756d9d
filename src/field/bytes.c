#include "field/bytes.h"

enum { MAGIC_BYTES = 8, LENGTH_AT = 12, PREAMBLE_BYTES = 20, CHECKSUM_BYTES = 4 };

/* CRC-32, as in zlib and PNG. Long runs go eight bytes at a time (Kounavis and Berry, 2005). */
static uint32_t checksum(const uint8_t *bytes, size_t count) {
    uint32_t tables[8][256];
    tables[0][0] = 0;
    for (uint32_t bit = 128, value = 1; bit > 0; bit /= 2) {
        value = value >> 1 ^ (value & 1 ? 0xedb88320u : 0);
        for (uint32_t byte = 0; byte < 256; byte += 2 * bit) {
            tables[0][byte + bit] = tables[0][byte] ^ value;
        }
    }
    uint32_t sum = UINT32_MAX;
    size_t done = 0;
    if (count > 1024) {
        for (int i = 256; i < 8 * 256; i++) {
            uint32_t before = tables[i / 256 - 1][i % 256];
            tables[i / 256][i % 256] = before >> 8 ^ tables[0][before & 0xff];
        }
        for (; done + 8 <= count; done += 8) {
            uint64_t word = dfx_load_word(bytes + done) ^ sum;
            sum = 0;
            for (int i = 7; i >= 0; i--) {
                sum ^= tables[7 - i][word >> 8 * i & 0xff];
            }
        }
    }
    for (; done < count; done++) {
        sum = sum >> 8 ^ tables[0][(sum ^ bytes[done]) & 0xff];
    }
    return ~sum;
}

void dfx_put_bytes(dfx_writer *out, const void *bytes, size_t count) {
    if (out->bytes && out->length + count <= out->capacity) {
        memcpy(out->bytes + out->length, bytes, count);
    }
    out->length += count;
}

void dfx_put_integer(dfx_writer *out, uint64_t value, size_t count) {
    for (size_t i = 0; i < count; i++, out->length++) {
        if (out->bytes && out->length < out->capacity) {
            out->bytes[out->length] = (uint8_t)(value >> 8 * i);
        }
    }
}

void dfx_put_double(dfx_writer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    dfx_put_integer(out, bits, sizeof bits);
}

void dfx_put_varying(dfx_writer *out, uint64_t value) {
    for (; value >= 128; value >>= 7) {
        dfx_put_integer(out, value | 128, 1);
    }
    dfx_put_integer(out, value, 1);
}

void dfx_put_signed(dfx_writer *out, int32_t value) {
    dfx_put_varying(out, dfx_fold_sign(value));
}

void dfx_begin_frame(dfx_writer *out, const dfx_frame_kind *kind) {
    dfx_put_bytes(out, kind->magic, MAGIC_BYTES);
    dfx_put_integer(out, kind->version, 4);
    dfx_put_integer(out, 0, 8);
}

dfx_result dfx_end_frame(dfx_writer *out, const dfx_frame_kind *kind, dfx_services *services, size_t *size) {
    *size = out->length + CHECKSUM_BYTES;
    if (!out->bytes) {
        return DFX_OK;
    }
    if (*size > out->capacity) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "the %s takes %.0f bytes, and capacity is %.0f. Pass NULL first to learn its size.", kind->name,
                        (double)*size, (double)out->capacity);
    }
    dfx_put_integer(&(dfx_writer){out->bytes, out->capacity, LENGTH_AT}, *size, 8);
    dfx_put_integer(out, checksum(out->bytes, out->length), CHECKSUM_BYTES);
    return DFX_OK;
}

const uint8_t *dfx_get_bytes(dfx_reader *in, size_t count) {
    if (count > in->left || in->failed) {
        in->failed = true;
        return NULL;
    }
    in->next += count;
    in->left -= count;
    return in->next - count;
}

uint64_t dfx_get_integer(dfx_reader *in, size_t count) {
    const uint8_t *bytes = dfx_get_bytes(in, count);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < count; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

double dfx_get_double(dfx_reader *in, double least, double most) {
    uint64_t bits = dfx_get_integer(in, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    in->failed = in->failed || !(value >= least && value <= most);
    return in->failed ? 0 : value;
}

uint64_t dfx_get_varying(dfx_reader *in, uint64_t most) {
    uint64_t value = 0;
    uint64_t byte = 128;
    for (int shift = 0; byte >= 128 && shift < 64; shift += 7) {
        byte = dfx_get_integer(in, 1);
        value |= (byte & 127) << shift;
    }
    in->failed = in->failed || value > most;
    return in->failed ? 0 : value;
}

int32_t dfx_get_signed(dfx_reader *in) {
    uint64_t folded = dfx_get_varying(in, UINT32_MAX);
    return folded % 2 ? -1 - (int32_t)(folded / 2) : (int32_t)(folded / 2);
}

dfx_result dfx_damaged(const dfx_reader *in, const char *how) {
    return DFX_FAIL(in->services, DFX_ERROR_DATA, "the %s is damaged: %s. Use another copy.", in->kind->name, how);
}

dfx_result dfx_open_frame(dfx_reader *in, const dfx_frame_kind *kind, dfx_services *services, const void *bytes,
                          size_t size) {
    if (!bytes) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "the %s is NULL. Pass what %s.", kind->name, kind->source);
    }
    if (memcmp(bytes, kind->magic, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0) {
        return DFX_FAIL(services, DFX_ERROR_DATA, "this is not a field's %s. Pass what %s.", kind->name, kind->source);
    }
    *in = (dfx_reader){.next = bytes, .left = size, .kind = kind, .services = services};
    dfx_get_bytes(in, MAGIC_BYTES);
    in->version = (uint32_t)dfx_get_integer(in, 4);
    uint64_t length = dfx_get_integer(in, 8);
    if (!in->failed && in->version > kind->version) {
        return DFX_FAIL(services, DFX_ERROR_DATA,
                        "the %s has version %u, newer than this library's %u. Update depthfx.", kind->name,
                        (unsigned)in->version, (unsigned)kind->version);
    }
    if (size < PREAMBLE_BYTES + CHECKSUM_BYTES || length > size) {
        return DFX_FAIL(services, DFX_ERROR_DATA, "the %s is truncated after %.0f bytes. Pass all of it.", kind->name,
                        (double)size);
    }
    if (length < size) {
        return dfx_damaged(in, "it is longer than it says, as after being written in text mode");
    }
    in->left -= CHECKSUM_BYTES;
    dfx_reader tail = {.next = in->next + in->left, .left = CHECKSUM_BYTES};
    if (in->version == 0 || dfx_get_integer(&tail, CHECKSUM_BYTES) != checksum(bytes, size - CHECKSUM_BYTES)) {
        return dfx_damaged(in, "its checksum is wrong");
    }
    return DFX_OK;
}
