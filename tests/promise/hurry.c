/* On the way to its picture a released example draws three seconds of frames that nobody sees. The linker sends its
 * call for the next frame here, where all but the last are cut to one pixel. */
#include "0.1.0/examples/game/game.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
bool __real_game_next_frame(game *g);
bool __wrap_game_next_frame(game *g);

bool __wrap_game_next_frame(game *g) {
    glDisable(GL_SCISSOR_TEST);
    const bool goes_on = __real_game_next_frame(g);
    if (g->time < 3) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
    }
    return goes_on;
}
// NOLINTEND(bugprone-reserved-identifier)
