/* The message schedules of consecutive blocks do not depend on the state, so lanes can share them
 * out. */
#ifndef SHA512_SCHEDULE_H
#define SHA512_SCHEDULE_H

#include <stddef.h>

#include "sha512_constants.h"

#define SHA512_MOST_SCHEDULES 8

#define sha512_schedule CRYPTO_NAMESPACE(sha512_schedule)

/* Set addends[t * SHA512_MOST_SCHEDULES + i] to word t of block i plus its round constant, for as
 * many of the `count` blocks as the lanes hold, and return how many that is. */
size_t sha512_schedule(uint64_t *addends, const uint8_t *blocks, size_t count);

#endif
