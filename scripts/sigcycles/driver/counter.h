/* The finest counter that this process may read. */
#ifndef COUNTER_H
#define COUNTER_H

#include <stdint.h>

struct counter {
    const char *name;
    const char *unit; /* "cycles" only for true core cycles */
    uint64_t (*read)(void);
};

struct counter counter_open(void);

/* Counter units per core cycle at this moment, or 0 where that cannot be measured. */
double counter_calibrate(const struct counter *counter);

uint64_t nanoseconds(void);

#endif
