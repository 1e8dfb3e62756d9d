#include "reader/document.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static bool refuse_at(document *json, size_t offset, const char *key, const char *message) {
    int line = 1, column = 1;
    for (size_t i = byte_order_mark(json->text, json->bytes); i < offset && i < json->bytes; i++) {
        const bool continues_letter = ((unsigned char)json->text[i] & 0xc0) == 0x80;
        line += json->text[i] == '\n';
        column = json->text[i] == '\n' ? 1 : column + !continues_letter;
    }
    json->failed = true;
    return fail(json->why, "%s:%d:%d: %s%s%s", json->file, line, column, key, *key ? ": " : "", message);
}

/* How many bytes at the start are UTF-8. */
static size_t valid_length(const char *text, size_t bytes) {
    iconv_t decoder = iconv_open("UTF-32LE", "UTF-8");
    if ((intptr_t)decoder == -1) {
        out_of_memory();
    }
    char *copy = duplicate(text, (int)bytes, 1), *next = copy; /* iconv takes no constant text */
    for (bool more = true; more;) {
        char letters[4096], *letter = letters;
        size_t room = sizeof letters;
        more = iconv(decoder, &next, &bytes, &letter, &room) == SIZE_MAX && errno == E2BIG;
    }
    iconv_close(decoder);
    const size_t valid = (size_t)(next - copy);
    free(copy);
    return valid;
}

bool document_open(document *json, const char *file, const char *text, size_t bytes, problem *why) {
    *json = (document){.file = file, .text = text, .bytes = bytes, .why = why};
    const char *end = memchr(text, 0, bytes);
    if (end) {
        return refuse_at(json, (size_t)(end - text), "",
                         "a zero byte: this is UTF-16, or not text at all. Save the scene as UTF-8.");
    }
    const size_t valid = valid_length(text, bytes);
    if (valid < bytes) {
        return refuse_at(json, valid, "",
                         "this letter is not UTF-8: the file may be in Windows-1252. Save the scene as UTF-8.");
    }
    json->root = cJSON_ParseWithLengthOpts(text, bytes, &end, false);
    size_t offset = (size_t)(end - text);
    if (!json->root) {
        return refuse_at(json, offset, "",
                         bytes > byte_order_mark(json->text, json->bytes)
                             ? "not valid JSON. Look here and just before for a missing or extra comma, quote or "
                               "bracket, or a comment."
                             : "the file is empty. A scene is a JSON object.");
    }
    while (offset < bytes && strchr(" \t\r\n", text[offset])) {
        offset++;
    }
    return offset == bytes || refuse_at(json, offset, "", "not valid JSON: text follows the scene's last bracket.");
}

void document_close(document *json) {
    cJSON_Delete(json->root);
    json->root = NULL;
}

/* Finds `item` below `parent`: writes its key path, and counts the members and elements that begin before it. */
static bool find_item(const cJSON *parent, const cJSON *item, char *key, size_t room, int *rank) {
    int index = 0;
    for (const cJSON *child = parent->child; child; child = child->next, index++) {
        const size_t used = strlen(key);
        if (cJSON_IsArray(parent)) {
            snprintf(key + used, room - used, "[%d]", index);
        } else {
            snprintf(key + used, room - used, "%s%.80s", used ? "." : "", child->string);
        }
        ++*rank;
        if (child == item || find_item(child, item, key, room, rank)) {
            return true;
        }
        key[used] = 0;
    }
    return false;
}

/* cJSON keeps no positions, but in valid JSON a member or element begins after each opening bracket or comma. */
static size_t offset_of_rank(const document *json, int rank) {
    bool quoted = false, expected = true;
    for (size_t i = byte_order_mark(json->text, json->bytes); i < json->bytes; i++) {
        const char letter = json->text[i];
        if (quoted) {
            i += letter == '\\';
            quoted = letter != '"';
        } else if ((unsigned char)letter > ' ') {
            if (expected && letter != ']' && letter != '}' && rank-- == 0) {
                return i;
            }
            expected = letter == '[' || letter == '{' || letter == ',';
            quoted = letter == '"';
        }
    }
    return 0;
}

bool document_refuse(document *json, const cJSON *item, const char *format, ...) {
    if (json->failed) {
        return false;
    }
    char key[256] = "", message[1024];
    int rank = 0;
    if (item != json->root) {
        find_item(json->root, item, key, sizeof key, &rank);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return refuse_at(json, offset_of_rank(json, rank), key, message);
}
