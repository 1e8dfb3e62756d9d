/* Typed reading of a JSON document. After its first mistake every call does nothing. A key that is absent
 * leaves the value as it was and gives false. */
#ifndef VIEWER_KEYS_H
#define VIEWER_KEYS_H

#include "base/color.h"
#include "base/geometry.h"
#include "reader/document.h"

enum { MAX_KNOWN_KEYS = 40 };

/* One JSON object. It remembers the keys that it was asked for: any other is unknown. */
typedef struct keys {
    document *document;
    const cJSON *object;
    const char *known[MAX_KNOWN_KEYS];
    int known_count;
} keys;

typedef struct range {
    double low, high;
} range;

#define COORDINATES ((range){-1e6, 1e6})
#define LENGTHS ((range){1e-4, 1e6})
#define FRACTIONS ((range){0, 1})

/* An array of `least` to `most` numbers. `form` shows what is wanted, such as "[x, y, z]". */
bool document_numbers(document *json, const cJSON *item, const char *form, int least, int most, range limits,
                      double *numbers);

bool keys_open(keys *of, document *json, const cJSON *item);
bool keys_child(keys *of, const char *key, keys *child);

/* Refuses unknown and repeated keys. Call it before checking that a needed key is there. False after any mistake. */
bool keys_close(keys *of);

/* Records a mistake at this key, or at the object if the key is absent or NULL, and returns false. */
bool keys_refuse(keys *of, const char *key, const char *format, ...) __attribute__((format(printf, 3, 4)));

const cJSON *keys_item(keys *of, const char *key);
const cJSON *keys_array(keys *of, const char *key, int max_items);
bool keys_number(keys *of, const char *key, range limits, float *value);
bool keys_vector(keys *of, const char *key, range limits, vec3s *value);
bool keys_bool(keys *of, const char *key, bool *value);
bool keys_color(keys *of, const char *key, color *value);
/* The same, for a colour in one of the library's structs. */
bool keys_rgba(keys *of, const char *key, float value[4]);

/* The text lasts as long as the document. */
bool keys_text(keys *of, const char *key, const char **value);

/* The index of the text among `names`. */
bool keys_choice(keys *of, const char *key, const char *const *names, int count, int *value);
/* The same, for an enum in one of the library's structs. */
void keys_enum(keys *of, const char *key, const char *const *names, int count, uint32_t *value);

#endif
