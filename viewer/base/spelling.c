#include "base/spelling.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static int edit_distance(const char *a, const char *b) {
    const int rows = least((int)strlen(a), LONGEST_WORD), columns = least((int)strlen(b), LONGEST_WORD);
    int edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const int changed = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            edits[i][j] = least(edits[i - 1][j - 1] + changed, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[rows][columns];
}

int nearest_word(const char *word, const char *const *candidates, int count) {
    int nearest = -1, fewest = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int edits = edit_distance(word, candidates[i]);
        if (edits < fewest) {
            nearest = i;
            fewest = edits;
        }
    }
    return nearest;
}
