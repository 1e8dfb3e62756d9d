/* A field's end of a network. docs/field-formats.md describes the packets. */
#ifndef DFX_FIELD_LINK_H
#define DFX_FIELD_LINK_H

#include "field/bytes.h"
#include "field/jobs.h"

typedef enum dfx_change_kind {
    DFX_CHANGE_TILE,
    DFX_CHANGE_DISTRICT, /* which of its tiles there are, after one has gone */
    DFX_CHANGE_KINDS
} dfx_change_kind;

extern const dfx_frame_kind dfx_packet_frame;

/* All zero is a field that has neither sent nor received. A field numbers its packets from 1. */
typedef struct dfx_link {
    uint64_t written;
    dfx_buffer packet;
    dfx_table heard[DFX_CHANGE_KINDS]; /* the newest packet that has spoken of each */
    uint64_t forgotten;                /* the newest that `heard` has had to drop */
    uint64_t newest;
    uint64_t snowfall; /* the sender's, in the newest */
} dfx_link;

/* Forgets what has been received. */
void dfx_link_forget(dfx_link *link, dfx_services *services);
size_t dfx_link_bytes(const dfx_link *link);

#endif
