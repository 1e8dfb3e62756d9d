/* What a misspelt word was meant to be. */
#ifndef VIEWER_SPELLING_H
#define VIEWER_SPELLING_H

/* The index of the candidate that is the fewest edits from `word`, or -1 if there are none. */
int nearest_word(const char *word, const char *const *candidates, int count);

#endif
