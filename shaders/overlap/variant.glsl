// The ready material's switches, which the back end defines. Compiled alone, it has them all on.
#ifndef LIT
#define NORMAL_ATTRIBUTE 1
#define UV_ATTRIBUTE 2
#define COLOR_ATTRIBUTE 3
#define LIT 1
#define SRGB 1
#define LOG_DEPTH 1
#endif
