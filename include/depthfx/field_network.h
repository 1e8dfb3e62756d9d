/* Sends one field's tracks to another. The game brings the transport.
 *
 *     dfx_field_write_changes(server, area, since, 1200, &packet);     send packet.bytes; once they have been
 *     dfx_field_apply_changes(client, bytes, byte_count);              applied, since = packet.revision
 *
 * Keep a `since` for each player and area, from 0. A packet holds whole tiles as they now are, so packets may be lost,
 * repeated or late: the receiver keeps the newest that it has heard of each. */
#ifndef DEPTHFX_FIELD_NETWORK_H
#define DEPTHFX_FIELD_NETWORK_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dfx_packet {
    uint32_t size;
    uint32_t byte_count;
    uint32_t changes;      /* in it. With none it still brings the clock, the snowfall and the depth */
    uint32_t changes_left; /* that `most_bytes` had no room for */
    const void *bytes;     /* valid until the field writes its next packet */
    uint64_t revision;     /* the next `since`, for a receiver that has applied it */
} dfx_packet;

/* Writes what has changed since a revision, oldest first, in the tiles of every storey that `area` touches: the least X
 * and Z, then the most, up to 2048 tiles a side. It stops short of `most_bytes`, unless that is 0 or has no room for
 * the first change. The cost follows the tracks in the area. Set packet->size first. */
DFX_API dfx_result dfx_field_write_changes(dfx_field *field, const double area[4], uint64_t since, uint32_t most_bytes,
                                           dfx_packet *packet);

/* For a field with the sender's cell_size and depth settings. It takes the sender's snowfall and depth, so its own
 * refill stops, and its clock moves on to the sender's. After an error, treat the packet as lost. Before following
 * another field, call dfx_field_clear(field, NULL). */
DFX_API dfx_result dfx_field_apply_changes(dfx_field *field, const void *bytes, size_t byte_count);

#ifdef __cplusplus
}
#endif
#endif
