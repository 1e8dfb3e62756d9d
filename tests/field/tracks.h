/* Makes fields, presses them and measures their tracks. */
#ifndef TESTS_FIELD_TRACKS_H
#define TESTS_FIELD_TRACKS_H

#include "support/testing.h"

#include <depthfx/field_edit.h>
#include <depthfx/field_memory.h>
#include <depthfx/terrain.h>

/* The default field's. */
#define CELL 0.02
#define DEPTH 0.3
#define STEP 0.0004
#define TICK (1.0 / 60)
#define PI 3.14159265358979323846

/* Settings under which a dent is the pressed shape and nothing else. */
#define CRISP .compaction = 1, .repose_angle = 90, .softness = 1e-6f

/* Every field here uses this host. */
extern test_host host;

#define FIELD(...) make_field((dfx_field_settings){sizeof(dfx_field_settings), __VA_ARGS__})
dfx_field *make_field(dfx_field_settings settings);

/* Each lies `sunk` deep in a default layer. The boot is 26 by 10 cm, along X. */
dfx_shape ball(uint32_t actor, double x, double z, double radius, double sunk);
dfx_shape slab(uint32_t actor, double x, double z, double length, double width, double sunk);
dfx_shape boot(uint32_t actor, double x, double z, double sunk);

void press(dfx_field *field, dfx_shape shape);
/* With no groove from the last place. */
void stamp(dfx_field *field, dfx_shape shape);
/* In ticks of TICK. */
void wait_for(dfx_field *field, double seconds);
/* A footfall every 0.4 s and 0.6 m along +X, from x = 0. */
void walk(dfx_field *field, int first_step, int steps);

/* Four wheels, 8 cm deep, of a car that heads along +X. */
void drive(dfx_field *field, uint32_t actor, double x, double z);
/* A deck 3 m up over X and Z from -2 to 2, and a floor from -9 to 9. */
dfx_field *field_with_a_deck(void);

dfx_field_info info_of(dfx_field *field);
dfx_field_sample sample_at(dfx_field *field, double x, double z);
double dent_at(dfx_field *field, double x, double z);

/* Over every tile within 600 m of the origin, in metres. */
typedef struct survey {
    int tiles;
    int64_t net_steps; /* the sum of all offsets */
    double dent_volume;
    double rim_volume;
    double deepest;
    double highest;
    double steepest;  /* between neighbours along X or Z, in degrees */
    double extent[4]; /* of the dents: least X and Z, then greatest */
} survey;

survey survey_of(dfx_field *field);

/* What left the surface is exactly what was compacted. Only without refill or fading. */
void assert_volume_balances(dfx_field *field);

typedef struct save {
    uint8_t *bytes; /* for the caller to free */
    size_t size;
} save;

save save_of(dfx_field *field);
/* Loads one field's save into another. */
dfx_result load_from(dfx_field *field, dfx_field *source);
/* Gives edited bytes their checksum, as a program that edits saves would. */
void mend_checksum(save edited);
void assert_saves_as(dfx_field *field, save expected);
void assert_same_fields(dfx_field *a, dfx_field *b);

/* Every cell of either's tiles within 600 m of the origin: its height and packing; and of every seventh, who and when.
 */
void assert_same_tracks(dfx_field *a, dfx_field *b);

/* The same sequence everywhere. */
double random_between(double low, double high);

/* For cmocka: resets the host, and afterwards destroys the test's fields and checks that nothing leaked. */
int open_fields(void **state);
int close_fields(void **state);
#define FIELD_TEST(name) cmocka_unit_test_setup_teardown(name, open_fields, close_fields)

#endif
