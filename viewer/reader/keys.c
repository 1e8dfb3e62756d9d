#include "reader/keys.h"

#include "base/spelling.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool read_number(document *json, const cJSON *item, range limits, double *value) {
    if (!cJSON_IsNumber(item)) {
        return document_refuse(json, item, "must be a number%s.", cJSON_IsString(item) ? ", without quotes" : "");
    }
    if (!(item->valuedouble >= limits.low && item->valuedouble <= limits.high)) {
        return document_refuse(json, item, "%.9g is outside the limits, %.9g to %.9g.", item->valuedouble, limits.low,
                               limits.high);
    }
    *value = item->valuedouble;
    return true;
}

bool document_numbers(document *json, const cJSON *item, const char *form, int least, int most, range limits,
                      double *numbers) {
    if (!cJSON_IsArray(item) || cJSON_GetArraySize(item) < least || cJSON_GetArraySize(item) > most) {
        return document_refuse(json, item, "must be numbers in the form %s.", form);
    }
    for (const cJSON *number = item->child; number; number = number->next) {
        if (!read_number(json, number, limits, numbers++)) {
            return false;
        }
    }
    return !json->failed;
}

bool keys_open(keys *of, document *json, const cJSON *item) {
    *of = (keys){.document = json, .object = item};
    return cJSON_IsObject(item) ? !json->failed : document_refuse(json, item, "must be an object: { ... }.");
}

bool keys_child(keys *of, const char *key, keys *child) {
    const cJSON *item = keys_item(of, key);
    return item && keys_open(child, of->document, item);
}

static int index_among(const char *word, const char *const *words, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool keys_close(keys *of) {
    for (const cJSON *item = of->object->child; item && !of->document->failed; item = item->next) {
        if (index_among(item->string, of->known, of->known_count) < 0) {
            document_refuse(of->document, item, "unknown key \"%.80s\". The nearest known one is \"%s\".", item->string,
                            of->known[nearest_word(item->string, of->known, of->known_count)]);
        } else if (cJSON_GetObjectItemCaseSensitive(of->object, item->string) != item) {
            document_refuse(of->document, item, "this key is given twice. Remove one.");
        }
    }
    return !of->document->failed;
}

bool keys_refuse(keys *of, const char *key, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(of->object, key);
    return document_refuse(of->document, item ? item : of->object, "%s", message);
}

const cJSON *keys_item(keys *of, const char *key) {
    if (index_among(key, of->known, of->known_count) < 0) {
        assert(of->known_count < MAX_KNOWN_KEYS);
        of->known[of->known_count++] = key;
    }
    return of->document->failed ? NULL : cJSON_GetObjectItemCaseSensitive(of->object, key);
}

const cJSON *keys_array(keys *of, const char *key, int max_items) {
    const cJSON *item = keys_item(of, key);
    if (item && !cJSON_IsArray(item)) {
        keys_refuse(of, key, "must be an array: [ ... ].");
    } else if (cJSON_GetArraySize(item) > max_items) {
        keys_refuse(of, key, "has %d items, and the limit is %d.", cJSON_GetArraySize(item), max_items);
    }
    return of->document->failed ? NULL : item;
}

bool keys_number(keys *of, const char *key, range limits, float *value) {
    const cJSON *item = keys_item(of, key);
    double number = 0;
    if (!item || !read_number(of->document, item, limits, &number)) {
        return false;
    }
    *value = (float)number;
    return true;
}

bool keys_vector(keys *of, const char *key, range limits, vec3s *value) {
    const cJSON *item = keys_item(of, key);
    double numbers[3] = {0};
    if (!item || !document_numbers(of->document, item, "[x, y, z]", 3, 3, limits, numbers)) {
        return false;
    }
    *value = VEC3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    return true;
}

bool keys_bool(keys *of, const char *key, bool *value) {
    const cJSON *item = keys_item(of, key);
    if (!cJSON_IsBool(item)) {
        return item && keys_refuse(of, key, "must be true or false, without quotes.");
    }
    *value = cJSON_IsTrue(item);
    return true;
}

bool keys_text(keys *of, const char *key, const char **value) {
    const cJSON *item = keys_item(of, key);
    if (!item || !cJSON_IsString(item)) {
        return item && keys_refuse(of, key, "must be text in quotes.");
    }
    *value = item->valuestring;
    return true;
}

bool keys_color(keys *of, const char *key, color *value) {
    const cJSON *item = keys_item(of, key);
    const char *text = cJSON_GetStringValue(item);
    const size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits]) {
        return item && keys_refuse(of, key, "must be a colour in the form \"#rrggbb\" or \"#rrggbbaa\".");
    }
    const uint32_t number = (uint32_t)strtoul(text + 1, NULL, 16);
    *value = digits == 6 ? rgb(number) : rgba(number);
    return true;
}

bool keys_rgba(keys *of, const char *key, float value[4]) {
    color given = {0};
    if (keys_color(of, key, &given)) {
        color_copy(given, value);
    }
    return given.given;
}

bool keys_choice(keys *of, const char *key, const char *const *names, int count, int *value) {
    const char *text = "";
    if (!keys_text(of, key, &text)) {
        return false;
    }
    const int index = index_among(text, names, count);
    if (index >= 0) {
        *value = index;
        return true;
    }
    if (count == 0) {
        return keys_refuse(of, key, "\"%.80s\" is unknown: the scene defines none.", text);
    }
    problem choices = {""};
    for (int i = 0; i < count && count <= 12; i++) {
        fail(&choices, "%s%s%.40s%s", choices.text, i ? ", " : " Known: ", names[i], i == count - 1 ? "." : "");
    }
    return keys_refuse(of, key, "\"%.80s\" is unknown. The nearest is \"%.80s\".%s", text,
                       names[nearest_word(text, names, count)], choices.text);
}

void keys_enum(keys *of, const char *key, const char *const *names, int count, uint32_t *value) {
    int chosen = 0;
    if (keys_choice(of, key, names, count, &chosen)) {
        *value = (uint32_t)chosen;
    }
}
