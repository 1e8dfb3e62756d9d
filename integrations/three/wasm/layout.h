/* Tells JavaScript where a struct's fields lie, so that it holds no offset of its own. */
#ifndef DFX_THREE_LAYOUT_H
#define DFX_THREE_LAYOUT_H

#include <stddef.h>

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define IMPORT(from, name) __attribute__((import_module(#from), import_name(#name)))

#define EXPORT(type, name, parameters)                                                                                 \
    __attribute__((used)) type name parameters;                                                                        \
    type name parameters

/* tools/layout.js calls these while the package is built. */
#define TELL(type, word, value)                                                                                        \
    __attribute__((export_name("layout." #type "." #word))) size_t layout_##type##_##word(void);                       \
    size_t layout_##type##_##word(void) {                                                                              \
        return value;                                                                                                  \
    }

#define STRUCT(type) TELL(type, sizeof, sizeof(type))
#define FIELD(type, field) TELL(type, field, offsetof(type, field))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
