/* Declares and defines a function that the page calls. */
#ifndef WEB_EXPORT_H
#define WEB_EXPORT_H

#include <emscripten/emscripten.h>

#define EXPORT(declaration)                                                                                            \
    EMSCRIPTEN_KEEPALIVE declaration;                                                                                  \
    declaration

#endif
