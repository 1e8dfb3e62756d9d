/* The light on the ready ground and the ready material. */
#ifndef DFX_CORE_LIGHT_H
#define DFX_CORE_LIGHT_H

#include "core/services.h"

/* Checks the game's light, and fills in the default colours. The direction stays as it is. */
dfx_result dfx_light_complete(dfx_services *services, dfx_light *light);

#endif
