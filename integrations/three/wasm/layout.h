/* Tells JavaScript where a struct's fields lie, so that it holds no offset of its own. */
#ifndef DFX_THREE_LAYOUT_H
#define DFX_THREE_LAYOUT_H

#include <stddef.h>

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define IMPORT(from, name) __attribute__((import_module(#from), import_name(#name)))

#define EXPORT(type, name, parameters)                                                                                 \
    __attribute__((used)) type name parameters;                                                                        \
    type name parameters

#define STRUCT(type)                                                                                                   \
    EXPORT(size_t, size_##type, (void)) {                                                                              \
        return sizeof(type);                                                                                           \
    }

#define FIELD(type, field)                                                                                             \
    EXPORT(size_t, at_##type##_##field, (void)) {                                                                      \
        return offsetof(type, field);                                                                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
