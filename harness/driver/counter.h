/* The finest counter that this process may read. */
#ifndef COUNTER_H
#define COUNTER_H

#include <stdint.h>

struct counter {
    const char *name;
    const char *unit; /* "cycles" only for true core cycles */
    uint64_t (*read)(void);
    int is_per_thread; /* it stands still while another thread has the core */
};

struct counter counter_open(void);

/* The state of the core at this moment. Both are 0 where they cannot be measured. */
struct calibration {
    double per_cycle;  /* counter units in a core cycle */
    double issue_rate; /* instructions in a cycle; it halves while another thread shares the core */
};

struct calibration counter_calibrate(const struct counter *counter);

uint64_t nanoseconds(void);

#endif
