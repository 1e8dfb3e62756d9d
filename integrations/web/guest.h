/* A visitor's own model, which page/guest.js hands over piece by piece. */
#ifndef WEB_GUEST_H
#define WEB_GUEST_H

#include "model/model.h"

/* All that was handed over since the last call, measured. It is the caller's to free. */
model guest_take(void);

#endif
