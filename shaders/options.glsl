// For a pass that reads OPTIONS, which its back end defines. Compiled alone, it has them all on.
#ifndef OPTIONS
#define OPTIONS 0xFF
#endif
