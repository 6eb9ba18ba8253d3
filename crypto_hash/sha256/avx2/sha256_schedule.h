/* The message schedules of consecutive blocks do not depend on the state, so lanes can share them
 * out. */
#ifndef SHA256_SCHEDULE_H
#define SHA256_SCHEDULE_H

#include <stddef.h>

#include "sha256_constants.h"

#define SHA256_MOST_SCHEDULES 16

#define sha256_schedule CRYPTO_NAMESPACE(sha256_schedule)

/* Set addends[t * SHA256_MOST_SCHEDULES + i] to word t of block i plus its round constant, for as
 * many of the `count` blocks as the lanes hold, and return how many that is. */
size_t sha256_schedule(uint32_t *addends, const uint8_t *blocks, size_t count);

#endif
