/* Links against the library from C or C++, with no GPU. */
#include <depthfx/depthfx.h>
#include <string.h>

int main(void) {
    dfx_gl_destroy(NULL);
    return strcmp(dfx_version(), DFX_VERSION) != 0;
}
